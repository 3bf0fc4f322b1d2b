import { newLayerId, reference } from "@cotile/sdk";
import { type Layer, Layer_Kind } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import {
  Eye,
  EyeOff,
  Folder,
  Image,
  LayoutGrid,
  Lock,
  Plus,
  RotateCcw,
  SlidersHorizontal,
  Trash2,
  Trees,
} from "lucide-preact";
import { IconButton } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { SelectField, TextField } from "../controls/fields";
import { MenuItem } from "../controls/menu";
import { freeName } from "../controls/name_dialog";
import { type PanelProps, submitAndWait, type Workspace, whenListed } from "../shell/workspace";
import { isLockedWhole, LockLayerItem } from "./lock_panel";
import { Panel } from "./panel";
import { StackList } from "./stack_list";

const kinds = [
  [Layer_Kind.TILES, "Terrain and tiles"],
  [Layer_Kind.SCENERY, "Scenery: sprites and shapes"],
  [Layer_Kind.GROUP, "Other layers, as a group"],
  [Layer_Kind.IMAGE, "One image"],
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
  const change = (layer: Layer, fields: { name?: string; position?: number }) =>
    ({ case: "changeLayer", value: { layer: reference(layer), ...fields } }) as const;

  const { view } = editor;
  const canEdit = editor.canEdit.value;
  const inspect = ({ id }: Layer) => (editor.subject.value = { kind: "layer", id });
  const actions = (
    <>
      {view.isChanged.value && (
        <IconButton icon={RotateCcw} label="Show what the game shows" onClick={() => view.reset()} />
      )}
      {canEdit && <IconButton icon={Plus} label="Add layer" onClick={add} />}
    </>
  );

  return (
    <Panel title="Layers" actions={actions}>
      <StackList
        noun="layer"
        readOnly={!canEdit}
        items={outline.layers}
        chosen={editor.layer.value}
        groupOf={({ style }) => style?.group}
        picture={(layer) => (isLockedWhole(outline, layer) ? <Lock /> : <KindIcon layer={layer} />)}
        menuItems={(layer) => (
          <>
            <MenuItem icon={SlidersHorizontal} label="Properties" onClick={() => inspect(layer)} />
            <MenuItem icon={Eye} label="Show only this" onClick={() => view.solo(layer)} />
            <LockLayerItem {...props} layer={layer} />
            <MenuItem icon={Trash2} label="Remove" onClick={() => remove(layer)} />
          </>
        )}
        buttons={(layer) => (
          <>
            {layer.hidden && (
              <span class="badge" title="Hidden in the game">
                hidden
              </span>
            )}
            <IconButton
              icon={view.shows(layer) ? Eye : EyeOff}
              label={`${view.shows(layer) ? "Hide" : "Show"} ${layer.name}`}
              repeats
              onClick={() => view.toggle(layer)}
            />
          </>
        )}
        onChoose={({ id }) => canEdit && editor.chooseLayer(id)}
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

export function NewLayerDialog({
  session,
  editor,
  kind: firstKind = Layer_Kind.TILES,
}: Workspace & { kind?: Layer_Kind }) {
  const layers = session.outline.value?.layers ?? [];
  const name = useSignal(freeName("layer", layers));
  const kind = useSignal(firstKind);

  async function add() {
    const wanted = name.value.trim();
    if (layers.some((layer) => layer.name === wanted))
      throw new Error(`There already is a layer named “${wanted}”. Choose another name.`);
    // A new tile layer goes under the scenery. On top, its paths would be painted over the houses.
    const underScenery = layers.findLastIndex(({ kind }) => kind === Layer_Kind.TILES) + 1;
    const position = kind.value === Layer_Kind.TILES ? underScenery : undefined;
    const id = session.isOffline ? newLayerId() : 0;
    await submitAndWait(session, {
      case: "addLayer",
      value: { name: wanted, kind: kind.value, position, id },
    });
    whenListed(session, "layers", wanted, (id) => editor.chooseLayer(id));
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
