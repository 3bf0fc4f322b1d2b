import { PropertyType_Kind as Kind, type TypeDefinition } from "@cotile/sdk/messages";
import { Crosshair } from "lucide-preact";
import { flagsIn, type Row, withFlag } from "../../editing/properties";
import type { Editor } from "../../editor/editor";
import { Checkbox } from "../controls/fields";
import { LiveColour, LiveInput, LiveText } from "../controls/live_input";

interface Props {
  editor: Editor;
  row: Row;
  /** Art and types are shared between maps, so only a map's own data can pick one of its objects. */
  picksObjects: boolean;
  /** A function makes each owner's new value from its old one. */
  onValue: (value: string | ((before: string) => string)) => void;
}

const mixed = "Mixed";

/** The control that suits a property's type. */
export function ValueInput(props: Props) {
  const { editor, row, picksObjects, onValue } = props;
  const { key, type, value } = row;
  const label = `Value of ${key}`;
  if (type.kind === Kind.CLASS) return <span class="muted truncate">{type.name}</span>;

  const definition = editor.session.outline.value?.types.find(({ name }) => name === type.name);
  if (definition?.flags) return <Flags {...props} label={label} definition={definition} />;
  if (definition) return <Choice {...props} label={label} definition={definition} />;
  if (type.kind === Kind.OBJECT && picksObjects) return <Reference {...props} label={label} />;
  if (type.kind === Kind.BOOL) {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === "true"}
        indeterminate={value === undefined}
        onChange={(event) => onValue(String(event.currentTarget.checked))}
      />
    );
  }
  const placeholder = value === undefined ? mixed : Kind[type.kind]?.toLowerCase();
  const input = { label, placeholder, value: value ?? "", onCommit: onValue };
  if (type.kind === Kind.COLOR) return <LiveColour {...input} />;
  // An input would drop the line breaks.
  return value?.includes("\n") ? <LiveText {...input} /> : <LiveInput {...input} />;
}

type EnumProps = Props & { label: string; definition: TypeDefinition };

function Choice({ label, definition, row: { value }, onValue }: EnumProps) {
  const stored = definition.values.map((text, index) => (definition.storedAsInt ? String(index) : text));
  return (
    <select aria-label={label} value={value ?? ""} onChange={(event) => onValue(event.currentTarget.value)}>
      {!stored.includes(value ?? "") && (
        <option disabled value={value ?? ""}>
          {value ?? mixed}
        </option>
      )}
      {definition.values.map((text, index) => (
        <option key={text} value={stored[index]}>
          {text}
        </option>
      ))}
    </select>
  );
}

function Flags({ label, definition, row, onValue }: EnumProps) {
  const each = row.values.map((value) => flagsIn(value, definition));
  return (
    <fieldset class="flags" aria-label={label}>
      {definition.values.map((flag) => (
        <Checkbox
          key={flag}
          label={flag}
          checked={each.every((flags) => flags.includes(flag))}
          mixed={new Set(each.map((flags) => flags.includes(flag))).size > 1}
          onChange={(isOn) => onValue((before) => withFlag(before, definition, flag, isOn))}
        />
      ))}
    </fieldset>
  );
}

function Reference({ editor, label, row: { value }, onValue }: Props & { label: string }) {
  const target = editor.session.map.referredTo(value ?? "");
  const text = value === "0" ? "None" : target?.name || target?.className || (value ?? mixed);
  return (
    <button
      type="button"
      class="button reference"
      aria-label={label}
      title="Pick an object on the map"
      onClick={() => editor.pickObject(({ id }) => onValue(String(id)))}
    >
      <Crosshair />
      <span class="truncate">{text}</span>
    </button>
  );
}
