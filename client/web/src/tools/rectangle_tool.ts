import type { Rect } from "../engine/geometry";
import type { EditInit } from "../engine/session";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import { cellsFrom } from "./cell_drag";
import type { Editor } from "./editor";
import { strokeEdit } from "./edits";
import type { Painter } from "./painter";
import type { Drag, Pointer, Tool } from "./tool";

export class RectangleTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly paints = true;
  readonly cursor = "crosshair";
  readonly hint = "Drag to paint a rectangle, right-drag to erase one.";

  constructor(private readonly editor: Editor) {}

  press(pressed: Pointer): Drag {
    const cellsTo = cellsFrom(this.editor, pressed);
    return {
      finish: (pointer) => {
        const cells = cellsTo(pointer);
        if (cells) this.editor.session.submit(this.edit(cells, pressed));
      },
      preview: (painter, pointer) => {
        const cells = cellsTo(pointer);
        if (!cells) return;
        painter.edits([this.edit(cells, pressed)]);
        painter.measure(cells, pointer.screen);
      },
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const cell = cellsFrom(this.editor, pointer)(pointer);
    if (cell) painter.edits([this.edit(cell, pointer)]);
  }

  private edit(cells: Rect, { erases }: Pointer): EditInit {
    return strokeEdit(this.editor, erases, { place: { case: "rect", value: cells } });
  }
}
