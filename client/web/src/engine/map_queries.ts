import type { MessageInitShape } from "@bufbuild/protobuf";
import type { EditInit } from "@cotile/sdk";
import { clamp, enclosing, type Point, type Rect, type Size } from "@cotile/sdk/geometry";
import type {
  CustomData,
  Fragment,
  Layer,
  MapObject,
  Outline,
  Sheet_Kind,
  SheetSourceSchema,
  Stagger,
  Tileset_Picture,
} from "@cotile/sdk/messages";
import type { ReadonlySignal } from "@preact/signals";
import type { CutSheet, Effect, Patch, Scene } from "../gen/bridge_pb";
import type { Bridge } from "./bridge";
import { type Draw, type ImagePart, unpackDraws } from "./draws";

/** Small enough that the module can add any two such numbers. */
const coordinateMax = 1e9;

/**
 * Questions about the map as the page shows it. Where it is not loaded, it reads as empty.
 * A spot is a position in cells with fractions: corner x,y is spot x,y.
 */
export class MapQueries {
  readonly #bridge: Bridge;
  readonly #outline: ReadonlySignal<Outline | undefined>;

  constructor(bridge: Bridge, outline: ReadonlySignal<Outline | undefined>) {
    this.#bridge = bridge;
    this.#outline = outline;
  }

  /** What a paint, erase, block, stamp, scatter, paste or place would do. A fill is followed as far as the map is loaded. */
  preview(edit: EditInit): Effect {
    return this.#bridge.call("preview", edit);
  }

  /** The sheet that the server would cut from an image of this size, or why it would refuse. */
  previewSheet({ width, height }: Size, source: MessageInitShape<typeof SheetSourceSchema>): CutSheet {
    return this.#bridge.call("previewSheet", { source, imageSize: { width, height } });
  }

  sampleScene(kind: Sheet_Kind): Scene {
    return this.#bridge.call("sampleScene", { id: kind });
  }

  /** Terrain ids, row by row. */
  corners(layer: number, corners: Rect): Uint8Array {
    return this.#bridge.call("readCorners", { layer, area: whole(corners) }).terrains;
  }

  terrainAt(layer: number, { x, y }: Point): number {
    return this.corners(layer, { x, y, width: 1, height: 1 })[0] ?? 0;
  }

  /** The tile that a cell of a tile layer shows in place of its terrain, if any. */
  tileAt(layer: number, { x, y }: Point): number | undefined {
    const area = whole({ x, y, width: 1, height: 1 });
    return this.#bridge.call("readOverrides", { layer, area }).overrides[0]?.tile;
  }

  /** The connected cells that show the same as this one. */
  patchAt(layer: number, { x, y }: Point, within: Rect): Patch {
    return this.#bridge.call("floodCells", { layer, cell: { x, y }, within: whole(within) });
  }

  /** What a copy of these cells takes. The objects are in the order of their ids. */
  copyArea(cells: Rect): Pick<Fragment, "tiles" | "objects"> {
    const { tiles, objects } = this.#bridge.call("copyArea", whole(cells));
    return { tiles, objects };
  }

  object(id: bigint): MapObject | undefined {
    return this.#bridge.call("findObject", { id }).objects[0];
  }

  /** The object that a property's value names, if the value is an id and the object is loaded. */
  referredTo(value: string): MapObject | undefined {
    return /^\d{1,19}$/.test(value) ? this.object(BigInt(value)) : undefined;
  }

  /** The topmost on the visible layers. The slack, in map pixels, makes small objects easier to hit. */
  objectAt({ x, y }: Point, slack = 0): MapObject | undefined {
    return this.#bridge.call("pickObject", { x, y, slack }).objects[0];
  }

  /** All that touch the rectangle on the visible layers, plain shapes too, back to front. */
  objectsIn(pixels: Rect): MapObject[] {
    return this.#bridge.call("listObjects", whole(pixels)).objects;
  }

  /** The same without the sprites and tiles that have nothing to label or outline, which may be thousands. */
  annotatedIn(pixels: Rect): MapObject[] {
    return this.#bridge.call("listAnnotated", whole(pixels)).objects;
  }

  /** In map pixels, rotation included. */
  extentOf(object: MapObject): Rect {
    return this.#bridge.call("measureObject", object);
  }

  /** All visible layers, back to front. */
  drawList(pixels: Rect): Draw[] {
    return unpackDraws(this.#bridge.call("listDraws", whole(pixels)));
  }

  /** With its target in its layer's pixels. A plain shape has none. */
  drawOf(object: MapObject): Draw | undefined {
    return unpackDraws(this.#bridge.call("drawObject", object))[0];
  }

  /** Back to front, without groups, and without what is hidden itself or by a group. */
  shownLayers(): Layer[] {
    const layers = this.#outline.value?.layers ?? [];
    const { ids } = this.#bridge.call("listShownLayers", {});
    return ids.flatMap((id) => layers.find((layer) => layer.id === id) ?? []);
  }

  /** How far a layer is drawn from its own coordinates, in map pixels. */
  offsetOf(layer = 0): Point {
    return this.#bridge.call("layerOffset", { id: layer });
  }

  /** A tileset whose image changes size gives its tiles new numbers. 0 if no tileset has the tile. */
  currentNumberOf(tile: number): number {
    return this.#bridge.call("renumberTile", { id: tile }).id;
  }

  dataOfTile(tile: number): CustomData | undefined {
    const number = this.currentNumberOf(tile);
    const tileset = this.#outline.value?.tilesets.find(
      ({ first, count }) => number >= first && number < first + count,
    );
    return tileset?.tiles.find(({ index }) => index === number - tileset.first)?.data;
  }

  tilePicture(tile: number): ImagePart | undefined {
    return imagePartIn(this.#bridge.call("tilePicture", { id: tile }));
  }

  /** The full tile of a terrain whose art is in a corner set. */
  cornerSetPicture(terrain: number): ImagePart | undefined {
    return imagePartIn(this.#bridge.call("cornerSetPicture", { id: terrain }));
  }

  pixelOf({ x, y }: Point): Point {
    return this.#bridge.call("spotToPixel", { x, y });
  }

  spotOf({ x, y }: Point): Point {
    return this.#bridge.call("pixelToSpot", { x, y });
  }

  pixelsOf(cells: Rect): Rect {
    return this.#bridge.call("cellsToPixels", whole(cells));
  }

  /** On a staggered or hexagonal map: the polygon round these cells, in map pixels. */
  staggeredBorder(cells: Rect): Point[] {
    return this.#bridge.call("staggeredBorder", whole(cells)).points;
  }

  /** Whether such a grid shifts the cell's row, or its column, by half a cell. */
  isShifted({ x, y }: Point, stagger: Stagger | undefined): boolean {
    return this.#bridge.call("isShifted", { cell: { x, y }, stagger }).value;
  }

  cellsTouching(pixels: Rect): Rect {
    return this.#bridge.call("pixelsToCells", whole(pixels));
  }

  /** Where the contents of these cells can show, given oversized tiles and offset layers. */
  pixelsShowing(cells: Rect): Rect {
    return this.#bridge.call("cellsToShowingPixels", whole(cells));
  }

  /** The other way round: the cells whose contents can show in these pixels. */
  cellsShowingIn(pixels: Rect): Rect {
    return this.#bridge.call("pixelsToShowingCells", whole(pixels));
  }
}

/** The smallest rectangle round it that a Rect message can hold. */
function whole(rect: Rect): Rect {
  const { x, y, width, height } = enclosing(rect);
  const fit = (value: number) => clamp(value, -coordinateMax, coordinateMax) || 0;
  return { x: fit(x), y: fit(y), width: fit(width), height: fit(height) };
}

function imagePartIn({ image, source }: Tileset_Picture): ImagePart | undefined {
  return source && { image, source };
}
