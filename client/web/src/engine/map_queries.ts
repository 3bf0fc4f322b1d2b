import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { ReadonlySignal } from "@preact/signals";
import { EditSchema, SheetSourceSchema } from "../gen/cotile/v1/edit_pb";
import { ObjectSchema, type Outline, type Sheet } from "../gen/cotile/v1/map_pb";
import { type Bridge, Request } from "./bridge";
import { type EditInit, footprintQuery } from "./edits";
import { enclosing, type Point, type Rect, type Size } from "./geometry";
import {
  type Draw,
  type Footprint,
  type MapObject,
  readDraw,
  readObject,
  readSheet,
  readSpan,
  writeFootprint,
  writeObject,
} from "./records";

/** Questions about the map as the page shows it. What is not loaded reads as unpainted and bare. */
export class MapQueries {
  readonly #bridge: Bridge;
  readonly #outline: ReadonlySignal<Outline | undefined>;

  constructor(bridge: Bridge, outline: ReadonlySignal<Outline | undefined>) {
    this.#bridge = bridge;
    this.#outline = outline;
  }

  /**
   * What a paint, an erase or a block would write, less what others have locked.
   * A fill is followed as far as the map is loaded.
   */
  footprint(edit: EditInit): Footprint | undefined {
    const answer = this.#askFootprint(edit);
    const spans = answer?.reply.list(readSpan) ?? [];
    return answer && spans.length > 0 ? { layer: answer.layer, spans } : undefined;
  }

  /** Whether it covers a corner of the map, locked or not. */
  isReachedBy(edit: EditInit): boolean {
    return this.#askFootprint(edit)?.reachesMap ?? false;
  }

  /** Whether another member's lock keeps this one from an object that lies there. */
  isLocked(object: MessageInitShape<typeof ObjectSchema>): boolean {
    return this.#bridge
      .call("object_is_locked", writeObject(new Request(), create(ObjectSchema, object)))
      .flag();
  }

  /** Spells out runs as the protocol writes them, at most to the count. */
  expandRuns(runs: Uint8Array, count: number): Uint8Array {
    return this.#bridge.call("expand_runs", new Request().numbers(count).bytes(runs)).bytes();
  }

  terrainAt(layer: number, { x, y }: Point): number {
    return this.corners(layer, { x, y, width: 1, height: 1 })[0] ?? 0;
  }

  /** Terrain ids, row by row. */
  corners(layer: number, corners: Rect): Uint8Array {
    return this.#bridge.call("corners", new Request().numbers(layer).rect(corners)).bytes();
  }

  object(id: bigint): MapObject | undefined {
    return this.#bridge.call("object_with_id", new Request().id(id)).optional(readObject);
  }

  /** The topmost on the visible layers. The slack makes small objects easier to hit. */
  objectAt(pixel: Point, slackPixels = 0): MapObject | undefined {
    return this.#bridge
      .call("object_at", new Request().point(pixel).numbers(slackPixels))
      .optional(readObject);
  }

  /** All that touch the rectangle on the visible layers, plain shapes too, back to front. */
  objectsIn(pixels: Rect): MapObject[] {
    return this.#bridge.call("objects_in", new Request().rect(enclosing(pixels))).list(readObject);
  }

  /** The same without the sprites, which may be thousands. */
  shapesIn(pixels: Rect): MapObject[] {
    return this.#bridge.call("shapes_in", new Request().rect(enclosing(pixels))).list(readObject);
  }

  /** In map pixels, rotation included. */
  extentOf(object: MapObject): Rect {
    return this.#bridge.call("extent_of", writeObject(new Request(), object)).rect();
  }

  /** All visible layers, back to front. */
  drawList(pixels: Rect): Draw[] {
    return this.#bridge.call("draw_list", new Request().rect(pixels)).list(readDraw);
  }

  /** The same once the footprints are written. */
  drawListAfter(footprints: readonly Footprint[], pixels: Rect): Draw[] {
    const request = new Request().rect(pixels).numbers(footprints.length);
    for (const footprint of footprints) writeFootprint(request, footprint);
    return this.#bridge.call("draw_list_after", request).list(readDraw);
  }

  /** The sheet that the server would cut from an image of this size, or why it would refuse. */
  cutSheet(
    imageSize: Size,
    source: MessageInitShape<typeof SheetSourceSchema>,
  ): { sheet: Sheet } | { misfit: string } {
    const { image, layout, margin, spacing, variants } = create(SheetSourceSchema, source);
    const request = new Request()
      .text(image)
      .size(imageSize)
      .numbers(layout, margin, spacing, variants || 1);
    const reply = this.#bridge.call("cut_sheet", request);
    return reply.flag() ? { sheet: readSheet(reply) } : { misfit: reply.text() };
  }

  /** A spot counts cells with fractions, so a corner is a whole spot. */
  pixelOf(spot: Point): Point {
    return this.#bridge.call("pixel_of_spot", new Request().point(spot)).point();
  }

  spotOf(pixel: Point): Point {
    return this.#bridge.call("spot_of_pixel", new Request().point(pixel)).point();
  }

  pixelsOf(cells: Rect): Rect {
    return this.#bridge.call("pixels_of_cells", new Request().rect(cells)).rect();
  }

  cellsTouching(pixels: Rect): Rect {
    return this.#bridge.call("cells_touching", new Request().rect(enclosing(pixels))).rect();
  }

  #askFootprint(edit: EditInit) {
    const outline = this.#outline.peek();
    const query = outline && footprintQuery(outline, create(EditSchema, edit));
    if (!query) return undefined;
    const reply = this.#bridge.call(query.name, query.request);
    return { layer: query.layer, reachesMap: reply.flag(), reply };
  }
}
