import type { EditInit } from "@cotile/sdk";
import { minus, type Point, pointsIn, type Rect, type Size } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import { Gesture } from "../editing/gesture";
import { noTile, restaggered, stepsBetween, type TileBlock } from "../editing/tile_block";
import { colours, type Painter } from "../render/painter";
import { type Drag, type Pointer, type Tool, type ToolContext, topLeftAround } from "./tool";

/** Sets cells to the chosen tiles, whatever their corners hold. */
export class StampTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly stamps = true;
  readonly hint =
    "Drag to stamp, right-drag to clear. Shift-click draws a line. X and Y flip, Z turns, Alt-drag captures.";
  /** The top left of the last stamp. */
  private last: Point | undefined;

  constructor(private readonly context: ToolContext) {}

  press(pressed: Pointer): Drag {
    const gesture = new Gesture(this.context.session);
    const lay = (places: Rect[]) => {
      gesture.add(this.editsAt(places, pressed));
      this.last = places.at(-1) ?? this.last;
    };
    const end = () => {
      gesture.end();
      this.context.choices.reshuffle();
    };
    lay(this.placesOfPress(pressed));
    return {
      move: (_, trail) => {
        for (const passed of trail) lay(this.placesTo(passed));
      },
      finish: end,
      cancel: end,
      preview: (painter) => this.last && this.outline(painter, this.last),
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const edits = this.editsAt(this.placesOfPress(pointer), pointer);
    if (edits.length === 0) return;
    painter.tiles(edits);
    this.outline(painter, this.topLeftAt(pointer.screen));
  }

  private outline(painter: Painter, topLeft: Point) {
    const place = this.placeAt(topLeft);
    if (!this.context.session.outline.value?.stagger) return painter.cells(place, colours.hover);
    const { width, height, tiles } = this.tilesAt(place, true);
    const cleared = [...pointsIn({ ...place, width, height })].filter((_, index) => tiles[index] === noTile);
    painter.areas(
      cleared.map((cell) => ({ ...cell, width: 1, height: 1 })),
      colours.hover,
    );
  }

  private get size(): Size {
    const { random, stamp } = this.context.choices;
    return random.value ? { width: 1, height: 1 } : stamp.value;
  }

  private placeAt({ x, y }: Point): Rect {
    return { x, y, width: this.size.width, height: this.size.height };
  }

  private topLeftAt(screen: Point): Point {
    return topLeftAround(this.context, screen, this.size);
  }

  private placesOfPress({ shift, screen }: Pointer): Rect[] {
    if (shift && this.last) return [this.placeAt(this.last), ...this.placesTo(screen)];
    return [this.placeAt(this.topLeftAt(screen))];
  }

  /** From the last stamp on. They lie edge to edge, so that the pattern repeats. */
  private placesTo(screen: Point): Rect[] {
    const { width, height } = this.size;
    const from = this.last ?? this.topLeftAt(screen);
    const cells = minus(this.topLeftAt(screen), from);
    const blocks = { x: Math.round(cells.x / width), y: Math.round(cells.y / height) };
    return stepsBetween({ x: 0, y: 0 }, blocks).map(({ x, y }) =>
      this.placeAt({ x: from.x + x * width, y: from.y + y * height }),
    );
  }

  private editsAt(places: readonly Rect[], { erases }: Pointer): EditInit[] {
    const { choices } = this.context;
    return places.flatMap((cells) => choices.stampEdits(cells, this.tilesAt(cells, erases)));
  }

  private tilesAt(place: Rect, erases: boolean): TileBlock {
    const { choices, session } = this.context;
    const block = choices.tilesOver(place, erases);
    const stagger = session.outline.value?.stagger;
    const { startsShifted = false } = choices.stamp.value;
    if (!stagger || session.map.isShifted(place, stagger) === startsShifted) return block;
    return restaggered({ ...block, startsShifted }, stagger);
  }
}
