import type { EditInit } from "@cotile/sdk";
import { areaOf, type Rect } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import { submitTogether } from "../editing/gesture";
import { ghostCellsMax } from "../render/overlays/ghosts";
import { colours, type Painter } from "../render/painter";
import { cellUnder, dragOverCells } from "./cell_drag";
import type { Drag, Pointer, Tool, ToolContext } from "./tool";

export class RectangleTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly paints = true;
  readonly stamps = true;
  readonly hint = "Drag to paint a rectangle, right-drag to erase one.";

  constructor(private readonly context: ToolContext) {}

  press(pressed: Pointer): Drag {
    return dragOverCells(this.context, pressed, {
      preview: (painter, cells) => this.show(painter, cells, pressed),
      finish: (cells) => this.lay(cells, pressed),
    });
  }

  preview(painter: Painter, pointer: Pointer) {
    const cell = cellUnder(this.context, pointer.screen);
    if (cell) this.show(painter, cell, pointer);
  }

  private show(painter: Painter, cells: Rect, pointer: Pointer) {
    if (!this.context.choices.holdsTiles.value) return painter.edits([this.stroke(cells, pointer)]);
    if (areaOf(cells) <= ghostCellsMax) painter.tiles(this.stampEdits(cells, pointer));
    painter.cells(cells, colours.hover);
  }

  private lay(cells: Rect, pointer: Pointer) {
    const { session, choices } = this.context;
    if (!choices.holdsTiles.value) {
      session.submit(this.stroke(cells, pointer));
    } else if (areaOf(cells) > session.limits.value.editCorners) {
      this.context.notify("That rectangle has more tiles than one edit may lay. Draw it in parts.");
    } else {
      submitTogether(session, this.stampEdits(cells, pointer));
      choices.reshuffle();
    }
  }

  private stroke(cells: Rect, { erases }: Pointer): EditInit {
    return this.context.choices.strokeEdit(erases, { place: { case: "rect", value: cells } });
  }

  private stampEdits(cells: Rect, { erases }: Pointer): EditInit[] {
    const { choices } = this.context;
    return choices.stampEdits(cells, choices.tilesOver(cells, erases));
  }
}
