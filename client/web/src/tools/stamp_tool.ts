import type { EditInit } from "@cotile/sdk";
import { minus, type Point } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import { touchesMap } from "../editing/edits";
import { Gesture } from "../editing/gesture";
import { blockOf, noTile, stampEdits, stepsBetween, type TileBlock } from "../editing/tile_block";
import { colours, type Painter } from "../render/painter";
import { type Drag, type Pointer, type Tool, type ToolContext, topLeftAround } from "./tool";

/** Sets cells to the chosen tiles, whatever their corners hold. */
export class StampTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly hint = "Drag to stamp, right-drag to clear. X and Y flip, Z turns, Alt-click picks.";

  constructor(private readonly context: ToolContext) {}

  /** A drag lays the block edge to edge, so that its pattern repeats. */
  press({ screen, erases }: Pointer): Drag {
    const chosen = this.context.choices.stamp.value;
    const block = erases ? blockOf(chosen, () => noTile) : chosen;
    const start = this.topLeftAt(screen);
    const cellOf = ({ x, y }: Point) => ({ x: start.x + x * block.width, y: start.y + y * block.height });
    const gesture = new Gesture(this.context.session);
    let reached: Point = { x: 0, y: 0 }; // In blocks from the start.
    gesture.add(this.editsAt(start, block));
    return {
      move: (_, trail) => {
        for (const passed of trail) {
          const cells = minus(this.topLeftAt(passed), start);
          const next = { x: Math.round(cells.x / block.width), y: Math.round(cells.y / block.height) };
          gesture.add(stepsBetween(reached, next).flatMap((step) => this.editsAt(cellOf(step), block)));
          reached = next;
        }
      },
      finish: () => gesture.end(),
      cancel: () => gesture.end(),
      preview: (painter) => painter.cells({ ...block, ...cellOf(reached) }, colours.hover),
    };
  }

  preview(painter: Painter, { screen }: Pointer) {
    const block = this.context.choices.stamp.value;
    const cell = this.topLeftAt(screen);
    const edits = this.editsAt(cell, block);
    if (edits.length === 0) return;
    painter.tiles(edits);
    painter.cells({ ...block, ...cell }, colours.hover);
  }

  private topLeftAt(screen: Point): Point {
    return topLeftAround(this.context, screen, this.context.choices.stamp.value);
  }

  private editsAt(cell: Point, block: TileBlock): EditInit[] {
    const { session, choices } = this.context;
    return stampEdits(choices.tileLayer.value, cell, block, session.limits.value).filter((edit) =>
      touchesMap(session, edit),
    );
  }
}
