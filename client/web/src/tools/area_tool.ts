import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import { cellsFrom } from "./cell_drag";
import type { Editor } from "./editor";
import { colours, type Painter } from "./painter";
import { distance } from "./points";
import { clickSlackPixels, type Drag, type Pointer, type Tool } from "./tool";

/** Selects a rectangle of cells. A click selects nothing. */
export class AreaTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = "crosshair";
  readonly hint = "Drag to select an area, then copy, cut or delete all that shows in it.";

  constructor(private readonly editor: Editor) {}

  press(pressed: Pointer): Drag {
    const { selection } = this.editor;
    const cellsTo = cellsFrom(this.editor, pressed);
    selection.clear();
    return {
      finish: (pointer) => {
        if (distance(pressed.screen, pointer.screen) > clickSlackPixels)
          selection.selectArea(cellsTo(pointer));
      },
      preview: (painter, pointer) => {
        const cells = cellsTo(pointer);
        if (!cells) return;
        painter.cells(cells, colours.selection, colours.selectionWash);
        painter.measure(cells, pointer.screen);
      },
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const cell = cellsFrom(this.editor, pointer)(pointer);
    if (cell) painter.cells(cell, colours.hover);
  }
}
