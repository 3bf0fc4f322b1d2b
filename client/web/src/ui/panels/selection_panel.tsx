import { Layer_Kind, type MapObject } from "@cotile/sdk/messages";
import {
  BringToFront,
  Copy,
  CopyPlus,
  FlipHorizontal2,
  FlipVertical2,
  PackagePlus,
  Scissors,
  SendToBack,
  Trash2,
} from "lucide-preact";
import type { Editor } from "../../editor/editor";
import { IconButton } from "../controls/buttons";
import { CommandButton } from "../controls/command_button";
import { openDialog } from "../controls/dialog";
import { Checkbox, ControlledSelect } from "../controls/fields";
import { LiveInput, LiveNumber } from "../controls/live_input";
import { SavePrefabDialog } from "../library/prefabs";
import { DataEditor } from "../properties/data_editor";
import { TextForm } from "../properties/text_form";
import type { PanelProps } from "../shell/workspace";
import { counted, dimensions } from "../words";
import { Panel } from "./panel";

export function SelectionPanel(props: PanelProps) {
  const { editor } = props;
  const area = editor.selection.area.value;
  const objects = editor.selection.objects.value;
  if (!area && objects.length === 0) return null;

  const summary = area ? `${dimensions(area)} cells` : counted(objects.length, "object");

  const actions = (
    <>
      <span class="badge">{summary}</span>
      {editor.canEditLibrary.value && (
        <IconButton
          icon={PackagePlus}
          label="Save as a prefab"
          onClick={() => openDialog(<SavePrefabDialog {...props} />)}
        />
      )}
    </>
  );

  return (
    <Panel title="Selection" reveal={objects[0]?.id} actions={actions}>
      <div class="panel-form stack">
        <div class="selection-actions">
          {/* These two icons are named after their mirror line, not the direction of the flip. */}
          <CommandButton editor={editor} id="flipX" icon={FlipVertical2} />
          <CommandButton editor={editor} id="flipY" icon={FlipHorizontal2} />
          <CommandButton editor={editor} id="toFront" icon={BringToFront} />
          <CommandButton editor={editor} id="toBack" icon={SendToBack} />
          <CommandButton editor={editor} id="cut" icon={Scissors} />
          <CommandButton editor={editor} id="copy" icon={Copy} />
          <CommandButton editor={editor} id="duplicate" icon={CopyPlus} />
          <CommandButton editor={editor} id="delete" icon={Trash2} />
        </div>
        {objects.length > 0 && <ObjectsForm key={objects[0]?.id} {...props} objects={objects} />}
      </div>
    </Panel>
  );
}

function ObjectsForm({ editor, outline, objects }: PanelProps & { objects: readonly MapObject[] }) {
  const { selection } = editor;
  const [first] = objects;
  const layers = outline.layers.filter(({ kind }) => kind === Layer_Kind.SCENERY);
  const isOnOneLayer = objects.every(({ layer }) => layer === first?.layer);
  const withInherited = (object: MapObject) => ({
    ...object,
    inherited: editor.session.map.dataOfTile(object.tile),
  });
  return (
    <>
      {first && objects.length === 1 && <ObjectForm editor={editor} object={first} />}
      {layers.length > 1 && (
        <ControlledSelect
          label="Layer"
          value={isOnOneLayer ? first?.layer : undefined}
          options={[
            ...(isOnOneLayer ? [] : [[undefined, "Mixed"] as const]),
            ...layers.map(({ id, name }) => [id, name] as const),
          ]}
          onChange={(layer) => selection.change({ layer })}
        />
      )}
      <Checkbox
        label="Hidden in the game"
        checked={objects.every(({ hidden }) => hidden)}
        onChange={(hidden) => {
          // Or it could not be found again.
          if (hidden) editor.view.hiddenObjects.value = true;
          selection.change({ hidden });
        }}
      />
      <DataEditor
        editor={editor}
        owners={objects.map(withInherited)}
        picksObjects
        onChange={(changeOf) => selection.changeEach((object) => changeOf(withInherited(object)))}
      />
    </>
  );
}

function ObjectForm({ editor: { selection }, object }: { editor: Editor; object: MapObject }) {
  const measure = (field: "x" | "y" | "width" | "height" | "rotation", label: string) => (
    <LiveNumber
      label={label}
      value={object[field]}
      onCommit={(value) => selection.change({ [field]: value })}
    />
  );
  return (
    <>
      <LiveInput
        label="Object name"
        placeholder="Name"
        value={object.name}
        onCommit={(name) => selection.change({ name })}
      />
      <div class="measures">
        {measure("x", "X")}
        {measure("y", "Y")}
        {measure("rotation", "Angle")}
        {object.points.length === 0 && measure("width", "Width")}
        {object.points.length === 0 && measure("height", "Height")}
      </div>
      {object.text && <TextForm text={object.text} onChange={(text) => selection.change({ text })} />}
    </>
  );
}
