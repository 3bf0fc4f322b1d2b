import type { MapObject } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { Copy, CopyPlus, FlipHorizontal2, FlipVertical2, Plus, Scissors, Trash2, X } from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { IconButton } from "../controls/buttons";
import { CommandButton } from "../controls/command_button";
import { Dialog, openDialog } from "../controls/dialog";
import { Field, TextField } from "../controls/fields";
import { LiveInput } from "../controls/live_input";
import { toast } from "../controls/toasts";
import type { Workspace } from "../shell/workspace";
import { counted, dimensions } from "../words";
import { Panel } from "./panel";

export function SelectionPanel({ editor }: Workspace) {
  const area = editor.selection.area.value;
  const objects = editor.selection.objects.value;
  if (!area && objects.length === 0) return null;
  const only = !area && objects.length === 1 ? objects[0] : undefined;
  const summary = area ? `${dimensions(area)} cells` : counted(objects.length, "object");

  return (
    <Panel title="Selection" actions={<span class="badge">{summary}</span>}>
      <div class="panel-form stack">
        <div class="selection-actions">
          {/* These two icons are named after their mirror line, not the direction of the flip. */}
          <CommandButton editor={editor} id="flipX" icon={FlipVertical2} />
          <CommandButton editor={editor} id="flipY" icon={FlipHorizontal2} />
          <CommandButton editor={editor} id="cut" icon={Scissors} />
          <CommandButton editor={editor} id="copy" icon={Copy} />
          <CommandButton editor={editor} id="duplicate" icon={CopyPlus} />
          <CommandButton editor={editor} id="delete" icon={Trash2} />
        </div>
        {only && <ObjectForm key={only.id} editor={editor} object={only} />}
      </div>
    </Panel>
  );
}

interface ObjectProps {
  editor: Editor;
  object: MapObject;
}

function ObjectForm({ editor, object }: ObjectProps) {
  const measure = (field: "x" | "y" | "width" | "height" | "rotation", label: string) => (
    <Field label={label}>
      <LiveInput
        label={label}
        value={Number(object[field].toFixed(2))}
        onCommit={(text) => editor.selection.change({ [field]: Number(text) })}
      />
    </Field>
  );
  return (
    <>
      <LiveInput
        label="Object name"
        placeholder="Name"
        value={object.name}
        onCommit={(name) => editor.selection.change({ name })}
      />
      <div class="measures">
        {measure("x", "X")}
        {measure("y", "Y")}
        {measure("rotation", "Angle")}
        {measure("width", "Width")}
        {measure("height", "Height")}
      </div>
      <Properties editor={editor} object={object} />
    </>
  );
}

function Properties({ editor: { selection }, object }: ObjectProps) {
  const properties = Object.entries(object.properties).sort(([a], [b]) => a.localeCompare(b));

  function objectionTo(name: string): string | undefined {
    if (name === "") return "A property needs a name.";
    if (!Object.hasOwn(object.properties, name)) return undefined;
    return `This object already has a property named “${name}”. Choose another name.`;
  }

  function add(name: string, value: string) {
    const objection = objectionTo(name);
    if (objection) throw new Error(objection);
    selection.change({ setProperties: { [name]: value } });
  }

  const remove = (name: string) => selection.change({ removeProperties: [name] });

  function rename(from: string, to: string) {
    if (to === from) return;
    const objection = objectionTo(to);
    if (objection) toast("problem", objection);
    else selection.renameProperty(from, to);
  }

  return (
    <>
      <div class="cluster">
        <h3 class="muted spacer">Properties</h3>
        <IconButton
          icon={Plus}
          label="Add property"
          onClick={() => openDialog(<NewPropertyDialog onAdd={add} />)}
        />
      </div>
      {properties.map(([name, value]) => (
        <div key={name} class="property">
          <LiveInput label={`Name of ${name}`} value={name} onCommit={(to) => rename(name, to.trim())} />
          <LiveInput
            label={`Value of ${name}`}
            placeholder="Value"
            value={value}
            onCommit={(to) => selection.change({ setProperties: { [name]: to } })}
          />
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(name)} />
        </div>
      ))}
    </>
  );
}

function NewPropertyDialog({ onAdd }: { onAdd: (name: string, value: string) => void }) {
  const name = useSignal("");
  const value = useSignal("");
  return (
    <Dialog
      title="New property"
      action={{ label: "Add property", run: () => onAdd(name.value.trim(), value.value) }}
    >
      <TextField label="Name" value={name} />
      <TextField label="Value" value={value} optional />
    </Dialog>
  );
}
