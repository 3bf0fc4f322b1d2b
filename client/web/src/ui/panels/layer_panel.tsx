import { reference } from "@cotile/sdk";
import { type Layer, Layer_Kind } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { Eye, EyeOff, Folder, Image, LayoutGrid, Lock, Plus, Trash2, Trees } from "lucide-preact";
import { IconButton } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { SelectField, TextField } from "../controls/fields";
import { MenuItem } from "../controls/menu";
import { freeName } from "../controls/name_dialog";
import { type PanelProps, submitAndWait, whenListed } from "../shell/workspace";
import { isLockedWhole, LockLayerItem } from "./lock_panel";
import { Panel } from "./panel";
import { StackList } from "./stack_list";

const kinds = [
  [Layer_Kind.TILES, "Terrain"],
  [Layer_Kind.SCENERY, "Scenery: sprites and shapes"],
] as const;

const icons = {
  [Layer_Kind.TILES]: LayoutGrid,
  [Layer_Kind.SCENERY]: Trees,
  [Layer_Kind.GROUP]: Folder,
  [Layer_Kind.IMAGE]: Image,
};

export function LayerPanel(props: PanelProps) {
  const { session, editor, outline } = props;
  const add = () => openDialog(<NewLayerDialog {...props} />);
  const remove = (layer: Layer) => openDialog(<RemoveLayerDialog {...props} layer={layer} />);
  const change = (layer: Layer, fields: { name?: string; position?: number; hidden?: boolean }) =>
    ({ case: "changeLayer", value: { layer: reference(layer), ...fields } }) as const;

  return (
    <Panel title="Layers" actions={<IconButton icon={Plus} label="Add layer" onClick={add} />}>
      <StackList
        noun="layer"
        items={outline.layers}
        chosen={editor.layer.value}
        groupOf={({ style }) => style?.group}
        picture={(layer) => (isLockedWhole(outline, layer) ? <Lock /> : <KindIcon layer={layer} />)}
        menuItems={(layer) => (
          <>
            <LockLayerItem {...props} layer={layer} />
            <MenuItem icon={Trash2} label="Remove" onClick={() => remove(layer)} />
          </>
        )}
        buttons={(layer) => (
          <IconButton
            icon={layer.hidden ? EyeOff : Eye}
            label={`${layer.hidden ? "Show" : "Hide"} ${layer.name}`}
            onClick={() => session.submit({ action: change(layer, { hidden: !layer.hidden }) })}
          />
        )}
        onChoose={({ id }) => editor.chooseLayer(id)}
        onMove={(layer, position) => session.submit({ action: change(layer, { position }) })}
        onRename={(layer, name) => submitAndWait(session, change(layer, { name }))}
      />
    </Panel>
  );
}

function KindIcon({ layer }: { layer: Layer }) {
  const Icon = icons[layer.kind] ?? Image; // A newer server may have more kinds.
  return <Icon />;
}

function NewLayerDialog({ session, editor, outline }: PanelProps) {
  const name = useSignal(freeName("layer", outline.layers));
  const kind = useSignal(Layer_Kind.TILES);

  async function add() {
    const value = { name: name.value.trim(), kind: kind.value };
    // A new tile layer goes under the scenery. On top, its paths would be painted over the houses.
    const position = outline.layers.map(({ kind }) => kind).lastIndexOf(Layer_Kind.TILES) + 1;
    const goesUnderScenery =
      value.kind === Layer_Kind.TILES && !outline.layers.some(({ name }) => name === value.name);
    session.submit({ action: { case: "begin", value: {} } });
    try {
      await submitAndWait(session, { case: "addLayer", value });
      if (goesUnderScenery)
        session.submit({ action: { case: "changeLayer", value: { layer: value.name, position } } });
    } finally {
      session.submit({ action: { case: "end", value: {} } });
    }
    whenListed(session, "layers", value.name, (id) => editor.chooseLayer(id));
  }

  return (
    <Dialog title="New layer" action={{ label: "Add layer", run: add }}>
      <TextField label="Name" value={name} />
      <SelectField label="Holds" value={kind} options={kinds} />
    </Dialog>
  );
}

function RemoveLayerDialog({ session, layer }: PanelProps & { layer: Layer }) {
  const remove = () => submitAndWait(session, { case: "removeLayer", value: { layer: reference(layer) } });
  return (
    <Dialog title="Remove layer?" action={{ label: "Remove", danger: true, run: remove }}>
      <p>
        <strong>{layer.name}</strong> is removed with all that is on it, for everyone. Undo brings it back.
      </p>
    </Dialog>
  );
}
