import { areaOf, type Point, type Size } from "../engine/geometry";
import type { EditInit } from "../engine/session";
import { type Layer, Layer_Kind } from "../gen/cotile/v1/map_pb";
import { type ClippedLayer, type ClippedObject, type Clipping, tilesetsKey } from "./clipping";
import type { Editor } from "./editor";
import { type PlaceFields, reference } from "./edits";
import type { Figure } from "./painter";
import { plus } from "./points";
import { isOnMap } from "./scenery";
import { skippedTile, stampEdits, type TileBlock } from "./tile_block";

// Keeps each edit far below the size of a frame.
const blockCornersMax = 65_536;

interface Patch {
  layer: Layer;
  terrains: string[];
  /** As in a Block: 0 leaves a corner alone. */
  corners: Uint8Array;
  overrides?: TileBlock;
}

export interface FittedObject {
  figure: Figure;
  place: PlaceFields;
}

/** A clipping fitted to the open map, by the names of its layers, terrains and sprites. */
export class FittedClipping {
  readonly size: Size;
  /** What this map lacks, such as `terrain "lava"`. It is left out. */
  readonly missing = new Set<string>();
  private readonly sharesTilesets: boolean;
  private readonly patches: Patch[];
  private readonly objects: FittedObject[];

  constructor(
    private readonly editor: Editor,
    clipping: Clipping,
  ) {
    this.size = clipping.size;
    this.sharesTilesets = clipping.tilesets === tilesetsKey(this.outline);
    this.patches = clipping.layers.flatMap(
      (layer) => this.fitLayer(layer, clipping.layers.length === 1) ?? [],
    );
    this.objects = clipping.objects.flatMap((object) => this.fitObject(object, clipping.tile) ?? []);
  }

  get hasCells(): boolean {
    return this.patches.length > 0;
  }

  get isEmpty(): boolean {
    return !this.hasCells && this.objects.length === 0;
  }

  /** With its top left at this cell. Some may miss the map. */
  editsAt(cell: Point): EditInit[] {
    const width = this.size.width + 1;
    const rowsPerBlock = Math.ceil(blockCornersMax / width);
    const edits: EditInit[] = [];
    for (const { layer, terrains, corners, overrides } of this.patches) {
      for (let row = 0; terrains.length > 0 && row <= this.size.height; row += rowsPerBlock) {
        const block = {
          layer: reference(layer),
          corner: { x: cell.x, y: cell.y + row },
          width,
          terrains,
          corners: Array.from(corners.subarray(row * width, (row + rowsPerBlock) * width)),
        };
        edits.push({ action: { case: "block", value: block } });
      }
      // After the corners, whose writing drops overrides.
      if (overrides) edits.push(...stampEdits(layer, cell, overrides));
    }
    return edits;
  }

  /** Those that land on the map, still without ids. */
  objectsAt(cell: Point): FittedObject[] {
    const { session } = this.editor;
    const origin = session.map.pixelOf(cell);
    return this.objects
      .map(({ figure, place }) => {
        const position = plus(figure, origin);
        return { figure: { ...figure, ...position }, place: { ...place, ...position } };
      })
      .filter(({ figure }) => isOnMap(session, figure));
  }

  /** A lone layer goes onto the current one. */
  private fitLayer({ name, runs, overrides: clipped }: ClippedLayer, lone: boolean): Patch | undefined {
    if (clipped.length === 0 && runs.every(([terrain]) => terrain === "")) return undefined;
    const current = this.editor.tileLayer.value;
    const layer =
      lone && current && this.isShown(current) ? current : this.visibleLayer(name, Layer_Kind.TILES);
    if (!layer) return this.lack("visible tile layer", name);

    const terrains: string[] = [];
    const corners = new Uint8Array((this.size.width + 1) * (this.size.height + 1));
    let filled = 0;
    for (const [terrainName, count] of runs) {
      corners.fill(this.paletteEntry(terrains, terrainName), filled, filled + count);
      filled += count;
    }
    const overrides = this.fitOverrides(clipped);
    return terrains.length > 0 || overrides ? { layer, terrains, corners, overrides } : undefined;
  }

  private fitOverrides(overrides: ClippedLayer["overrides"]): TileBlock | undefined {
    if (overrides.length === 0) return undefined;
    if (!this.sharesTilesets) return this.lackTilesets();
    const tiles = new Array<number>(areaOf(this.size)).fill(skippedTile);
    for (const [x, y, tile] of overrides) tiles[y * this.size.width + x] = tile;
    return { ...this.size, tiles };
  }

  private paletteEntry(palette: string[], name: string): number {
    if (name === "") return 0;
    const terrain = this.outline?.terrains.find((terrain) => terrain.name === name);
    if (!terrain) return this.lack("terrain", name) ?? 0;
    if (!palette.includes(reference(terrain))) palette.push(reference(terrain));
    return palette.indexOf(reference(terrain)) + 1;
  }

  private fitObject(clipped: ClippedObject, cell: Size): FittedObject | undefined {
    const { layer: layerName, sprite: spriteName, shape, tile, ...fields } = clipped;
    const layer = this.visibleLayer(layerName, Layer_Kind.SCENERY) ?? this.editor.sceneryLayer.value;
    if (!layer || !this.isShown(layer)) return this.lack("visible scenery layer", layerName);
    const sprite = this.outline?.sprites.find((sprite) => sprite.name === spriteName);
    if (spriteName && !sprite) return this.lack("sprite", spriteName);
    if (tile && !this.sharesTilesets) return this.lackTilesets();

    // Scenery keeps its place on the terrain where tiles are of another size.
    const ours = this.outline?.tile ?? cell;
    const [across, down] = [ours.width / cell.width, ours.height / cell.height];
    const { x, y, width, height } = fields;
    const scaled = { ...fields, x: x * across, y: y * down, width: width * across, height: height * down };
    const unnamed: PlaceFields["look"] = tile
      ? { case: "tile", value: tile }
      : { case: "shape", value: shape };
    return {
      figure: { ...scaled, layer: layer.id, sprite: sprite?.id ?? 0, tile, shape },
      place: {
        ...scaled,
        layer: reference(layer),
        look: sprite ? { case: "sprite", value: reference(sprite) } : unnamed,
      },
    };
  }

  private get outline() {
    return this.editor.session.outline.value;
  }

  private visibleLayer(name: string, kind: Layer_Kind): Layer | undefined {
    return this.editor.session.map.shownLayers().find((layer) => layer.name === name && layer.kind === kind);
  }

  private isShown({ id }: Layer): boolean {
    return this.editor.session.map.isShown(id);
  }

  private lackTilesets(): undefined {
    this.missing.add("tilesets like those of the copied map");
  }

  private lack(kind: string, name: string): undefined {
    this.missing.add(`${kind} "${name}"`);
  }
}
