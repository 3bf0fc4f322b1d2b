import type { EditInit } from "@cotile/sdk";
import { centreOf, type Point, rectSpanning, rounded, samePoint } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import { touchesMap } from "../editing/edits";
import { Gesture } from "../editing/gesture";
import type { Painter } from "../render/painter";
import { TileEraser } from "./tile_eraser";
import type { Drag, Pointer, Tool, ToolContext } from "./tool";

/** The brush, and the eraser. */
export class BrushTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly paints: boolean;
  /** Where the brush last was, in map pixels, so that it holds for both kinds of brush. */
  private last: Point | undefined;

  constructor(
    private readonly context: ToolContext,
    action: "paint" | "erase",
  ) {
    this.paints = action === "paint";
  }

  get hint(): string {
    if (this.paints) return "Drag to paint, right-drag to erase. Shift-click draws a line, Alt-click picks.";
    const terrain = this.context.choices.cellTerrain.value;
    return terrain
      ? `Drag to erase ${terrain.name}. Choose another terrain to erase the ground.`
      : "Drag to erase. Shift-click erases a line.";
  }

  press(pointer: Pointer): Drag {
    const { camera, session } = this.context;
    const gesture = new Gesture(session);
    const stroke = this.strokeFor(pointer);
    let reached = pointer.screen;
    gesture.add(stroke(this.startOf(pointer), reached));
    this.last = camera.toPixel(reached);
    return {
      move: (_, trail) => {
        for (const screen of trail) {
          gesture.add(stroke(camera.toScreen(this.last ?? camera.toPixel(screen)), screen));
          reached = screen;
          this.last = camera.toPixel(screen);
        }
      },
      finish: () => gesture.end(),
      // What has been painted has been seen by all, so it stays, as one step of undo.
      cancel: () => gesture.end(),
      preview: (painter) => {
        const edits = this.strokeFor(pointer)(reached, reached);
        painter.borders(edits.flatMap((edit) => session.map.preview(edit).footprints));
      },
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    painter.edits(this.strokeFor(pointer)(this.startOf(pointer), pointer.screen));
  }

  private startOf({ shift, screen }: Pointer): Point {
    return shift && this.last ? this.context.camera.toScreen(this.last) : screen;
  }

  /** For one drag: a function that gives the edits from each place on the screen to the next. */
  private strokeFor({ erases }: Pointer): (from: Point, to: Point) => EditInit[] {
    const { hasTiles, brushSize, cellTerrain } = this.context.choices;
    if ((erases || !this.paints) && hasTiles.value && brushSize.value === 1 && !cellTerrain.value) {
      const eraser = new TileEraser(this.context);
      return (from, to) => eraser.along(from, to);
    }
    let reached: Point | undefined;
    return (from, to) => {
      const [start, end] = [reached ?? this.placeAt(from), this.placeAt(to)];
      if (reached && samePoint(start, end)) return [];
      reached = end;
      return this.line(start, end, erases);
    };
  }

  private placeAt(screen: Point): Point {
    const { camera, choices } = this.context;
    return choices.brushPlace.value === "cell" ? camera.cellAt(screen) : camera.cornerAt(screen);
  }

  /** A line that would cover more corners than one edit may is halved until it fits. */
  private line(from: Point, to: Point, erases: boolean): EditInit[] {
    const { session, choices } = this.context;
    const { brushPlace, brushSize, brushShape } = choices;
    const segmentCellsMax = Math.max(1, Math.sqrt(session.limits.value.editCorners) - brushSize.value - 1);
    if (Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) > segmentCellsMax) {
      const middle = rounded(centreOf(rectSpanning(from, to)));
      return [...this.line(from, middle, erases), ...this.line(middle, to, erases)];
    }
    const edit = choices.strokeEdit(erases || !this.paints, {
      place: { case: brushPlace.value, value: from },
      to: samePoint(from, to) ? undefined : to,
      size: brushSize.value,
      shape: brushShape.value,
    });
    return touchesMap(session, edit) ? [edit] : [];
  }
}
