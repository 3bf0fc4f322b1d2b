import type { Point } from "../engine/geometry";
import type { EditInit } from "../engine/session";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import { strokeEdit, touchesMap } from "./edits";
import { Gesture } from "./gesture";
import type { Painter } from "./painter";
import { same } from "./points";
import type { Drag, Pointer, Tool } from "./tool";

// With the largest brush, a segment of this length is as much as one edit may cover.
const segmentCellsMax = 1_024;

/** The brush, and the eraser. */
export class BrushTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly paints: boolean;
  readonly cursor = "crosshair";
  readonly hint: string;
  /** Where the brush last was, in map pixels, so that it holds for both kinds of brush. */
  private last: Point | undefined;

  constructor(
    private readonly editor: Editor,
    action: "paint" | "erase",
  ) {
    this.paints = action === "paint";
    this.hint = this.paints
      ? "Drag to paint, right-drag to erase. Shift-click draws a line, Alt-click picks."
      : "Drag to erase. Shift-click erases a line.";
  }

  press(pointer: Pointer): Drag {
    const { camera, session } = this.editor;
    const gesture = new Gesture(session);
    let reached = this.placeAt(pointer.screen);
    gesture.add(this.pressEdits(pointer));
    this.last = camera.toPixel(pointer.screen);
    return {
      move: (_, trail) => {
        for (const screen of trail) {
          const next = this.placeAt(screen);
          if (!same(next, reached)) gesture.add(this.line(reached, next, pointer.erases));
          reached = next;
          this.last = camera.toPixel(screen);
        }
      },
      finish: () => gesture.end(),
      // What has been painted has been seen by all, so it stays, as one step of undo.
      cancel: () => gesture.end(),
      preview: (painter) => painter.footprints(this.line(reached, reached, pointer.erases)),
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    painter.edits(this.pressEdits(pointer));
  }

  private pressEdits(pointer: Pointer): EditInit[] {
    const to = this.placeAt(pointer.screen);
    const from = pointer.shift && this.last ? this.placeAt(this.editor.camera.toScreen(this.last)) : to;
    return this.line(from, to, pointer.erases);
  }

  private placeAt(screen: Point): Point {
    const { camera, brushKind } = this.editor;
    return brushKind.value === "cell" ? camera.cellAt(screen) : camera.cornerAt(screen);
  }

  private line(from: Point, to: Point, erases: boolean): EditInit[] {
    if (Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) > segmentCellsMax) {
      const middle = { x: Math.round((from.x + to.x) / 2), y: Math.round((from.y + to.y) / 2) };
      return [...this.line(from, middle, erases), ...this.line(middle, to, erases)];
    }
    const { session, brushKind, brushSize, brushShape } = this.editor;
    const edit = strokeEdit(this.editor, erases || !this.paints, {
      place: { case: brushKind.value, value: from },
      to: same(from, to) ? undefined : to,
      size: brushSize.value,
      shape: brushShape.value,
    });
    return touchesMap(session, edit) ? [edit] : [];
  }
}
