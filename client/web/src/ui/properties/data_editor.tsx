import { PropertyType_Kind as Kind } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { Plus, RotateCcw, X } from "lucide-preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import {
  blankValue,
  type DataChange,
  type Owner,
  ownRows,
  type Row,
  renaming,
  rowsOf,
  setting,
  typeOf,
  type ValueType,
} from "../../editing/properties";
import type { Editor } from "../../editor/editor";
import { IconButton } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { Field, SelectField, TextField } from "../controls/fields";
import { LiveInput } from "../controls/live_input";
import { toast } from "../controls/toasts";
import { ValueInput } from "./value_input";

interface Props {
  editor: Editor;
  /** One or more. Each change goes to all of them. */
  owners: readonly Owner[];
  picksObjects?: boolean;
  onChange: (changeOf: (owner: Owner) => DataChange) => void;
}

const builtInKinds = [Kind.STRING, Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.COLOR, Kind.FILE, Kind.OBJECT];
const indentPixels = 8;

/** A class and properties. */
export function DataEditor(props: Props) {
  const { editor, owners, onChange } = props;
  const listId = useId();
  const classes = editor.session.outline.value?.types.filter(({ isClass }) => isClass) ?? [];
  const [className = "", ...others] = new Set(owners.map((owner) => owner.className));
  return (
    <>
      <Field label="Class">
        <LiveInput
          label="Class"
          list={listId}
          placeholder={others.length > 0 ? "Mixed" : owners[0]?.inherited?.className || "None"}
          value={others.length > 0 ? "" : className}
          onCommit={(name) => onChange(() => ({ className: name.trim() }))}
        />
      </Field>
      <datalist id={listId}>
        {classes.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <PropertyList {...props} title="Properties" />
    </>
  );
}

export function PropertyList(props: Props & { title: string }) {
  const { editor, owners, title, onChange } = props;
  const types = editor.session.outline.value?.types ?? [];
  const rows = rowsOf(owners, types);
  /** Its row is a new one, which takes over the focus that the old one had. */
  const renamed = useRef<string | undefined>(undefined);

  function objectionTo(name: string): string | undefined {
    if (name === "") return "A property needs a name.";
    if (!rows.some(({ key }) => key === name)) return undefined;
    return `There already is a property named “${name}”. Choose another name.`;
  }

  function add(name: string, type: ValueType) {
    const objection = objectionTo(name);
    if (objection) throw new Error(objection);
    onChange(() => setting(name, type, blankValue(type, types)));
  }

  function rename(from: string, to: string) {
    if (to === from) return;
    const objection = objectionTo(to);
    if (objection) toast("problem", objection);
    else onChange((owner) => renaming(owner, from, to));
    renamed.current = objection ? undefined : to;
  }

  const offered = [...builtInKinds.map((kind) => ({ kind, name: "" })), ...types.map(typeOf)];
  const askForProperty = () => openDialog(<NewPropertyDialog types={offered} onAdd={add} />);
  return (
    <>
      <div class="cluster">
        <h3 class="muted spacer">{title}</h3>
        <IconButton icon={Plus} label="Add property" onClick={askForProperty} />
      </div>
      {rows.map((row) => (
        <PropertyRow
          key={row.key}
          {...props}
          row={row}
          takesFocus={row.key === renamed.current}
          onRename={(to) => rename(row.key, to.trim())}
        />
      ))}
    </>
  );
}

function PropertyRow(props: Props & { row: Row; takesFocus: boolean; onRename: (name: string) => void }) {
  const { editor, row, picksObjects = false, onChange, onRename } = props;
  const { key, parent, type, isField, isSet } = row;
  const indent = parent ? parent.split(".").length * indentPixels : 0;
  const types = editor.session.outline.value?.types ?? [];

  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (props.takesFocus && document.activeElement === document.body)
      element.current?.querySelector("input")?.focus();
  }, []);

  // Owners of different classes may each have their own type for the key.
  function changeFor(owner: Owner, value: string | ((before: string) => string)): DataChange {
    const own = ownRows(owner, types).get(key);
    return setting(key, own?.type ?? type, typeof value === "string" ? value : value(own?.value ?? ""));
  }

  return (
    <div ref={element} class="property">
      {isField || parent ? (
        <span
          class={isSet ? "truncate" : "truncate muted"}
          style={{ paddingLeft: `${indent}px` }}
          title={key}
        >
          {parent ? key.slice(parent.length + 1) : key}
        </span>
      ) : (
        <LiveInput label={`Name of ${key}`} value={key} onCommit={onRename} />
      )}
      <ValueInput
        editor={editor}
        row={row}
        picksObjects={picksObjects}
        onValue={(value) => onChange((owner) => changeFor(owner, value))}
      />
      {isSet && (
        <IconButton
          icon={isField ? RotateCcw : X}
          label={`${isField ? "Reset" : "Remove"} ${key}`}
          onClick={() => onChange(() => ({ removeProperties: [key] }))}
        />
      )}
    </div>
  );
}

interface DialogProps {
  types: readonly ValueType[];
  onAdd: (name: string, type: ValueType) => void;
}

function NewPropertyDialog({ types, onAdd }: DialogProps) {
  const name = useSignal("");
  const chosen = useSignal(0);
  const options = types.map(({ kind, name }, index) => [index, name || Kind[kind].toLowerCase()] as const);

  function run() {
    const type = types[chosen.value];
    if (type) onAdd(name.value.trim(), type);
  }

  return (
    <Dialog title="New property" action={{ label: "Add property", run }}>
      <TextField label="Name" value={name} />
      <SelectField label="Type" value={chosen} options={options} />
    </Dialog>
  );
}
