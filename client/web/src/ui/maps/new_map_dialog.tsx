import type { MapInfo } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { isOnCells } from "../../engine/cell_terrains";
import { MapSession } from "../../engine/session";
import { Dialog } from "../controls/dialog";
import { Checkbox, ControlledSelect, NumberField, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { api } from "../shell/account";
import { mapAddress } from "../shell/address";
import { useLoaded } from "../shell/loading";
import { namesIn, ProjectField } from "./project_field";

const starterTerrains = ["water", "sand", "grass", "dirt", "stone"];
const starterTilePixels = 32;

async function terrainsOf(project: string): Promise<string[]> {
  if (!project) return starterTerrains;
  const session = await MapSession.open(api, project);
  await new Promise((opened) => session.outline.subscribe((outline) => outline && opened(outline)));
  session.close();
  return session.outline.value?.terrains.flatMap((terrain) => (isOnCells(terrain) ? [] : terrain.name)) ?? [];
}

export function NewMapDialog({ maps, ...props }: { maps: readonly MapInfo[]; project: string }) {
  const project = useSignal(props.project);
  const name = useSignal(freeName("untitled", namesIn(props.project, maps)));
  const width = useSignal(64);
  const height = useSignal(64);
  const tileWidth = useSignal<number | undefined>(undefined);
  const isometric = useSignal(false);
  const chosenFill = useSignal("water");

  const { value: terrains = [] } = useLoaded(() => terrainsOf(project.value), project.value);
  const fill = terrains.includes(chosenFill.value) ? chosenFill.value : "";
  const usualTile = maps.find(({ name }) => name === project.value)?.tile;

  async function create() {
    const side = tileWidth.value ?? usualTile?.width ?? starterTilePixels;
    const square = tileWidth.value || !usualTile ? { width: side, height: side } : usualTile;
    const map = await api.createMap({
      name: project.value + name.value.trim(),
      size: { width: width.value, height: height.value },
      tile: isometric.value ? { width: side, height: Math.ceil(side / 2) } : square,
      isometric: isometric.value,
      fill,
    });
    location.assign(mapAddress(map.name));
  }

  return (
    <Dialog title="New map" action={{ label: "Create", run: create }}>
      <TextField label="Name" value={name} />
      <ProjectField maps={maps} project={project} />
      {project.value && <p class="muted">A name such as dungeon/hall puts it in a folder.</p>}
      <div class="columns">
        <NumberField label="Width in cells" value={width} min={1} />
        <NumberField label="Height in cells" value={height} min={1} />
      </div>
      <div class="columns">
        <NumberField
          label="Tile size in pixels"
          value={tileWidth}
          min={1}
          whenEmpty={String(usualTile?.width ?? starterTilePixels)}
        />
        <ControlledSelect
          label="Fill with"
          value={fill}
          options={[...terrains.map((terrain) => [terrain, terrain] as const), ["", "Nothing"]]}
          onChange={(to) => (chosenFill.value = to)}
        />
      </div>
      <Checkbox
        label="Isometric, with cells half as high as wide"
        checked={isometric.value}
        onChange={(to) => (isometric.value = to)}
      />
    </Dialog>
  );
}

export function NewProjectDialog({ onCreated }: { onCreated: () => Promise<void> }) {
  const name = useSignal("");
  const tile = useSignal(starterTilePixels);
  const withArt = useSignal(true);

  async function create() {
    const size = { width: tile.value, height: tile.value };
    await api.createProject({ name: name.value.trim(), tile: size, empty: !withArt.value });
    await onCreated();
  }

  return (
    <Dialog title="New project" action={{ label: "Create", run: create }}>
      <p class="muted">The maps of a project share their art, classes and enums.</p>
      <TextField label="Name" value={name} />
      <NumberField label="Tile size in pixels" value={tile} min={1} />
      <Checkbox
        label="Begin with the starter art"
        checked={withArt.value}
        onChange={(to) => (withArt.value = to)}
      />
    </Dialog>
  );
}
