import { cellsBetween, emptyRect, intersection, isEmpty, type Point, type Rect } from "@cotile/sdk/geometry";
import type { Painter } from "../render/painter";
import { type Drag, isClick, type Pointer, type ToolContext } from "./tool";

interface CellDrag {
  preview(painter: Painter, cells: Rect): void;
  /** `isClick` means that the pointer has hardly moved since the press. */
  finish(cells: Rect, isClick: boolean): void;
}

/** A drag over a rectangle of cells, clipped to the map. It does nothing while all of that is off the map. */
export function dragOverCells(context: ToolContext, pressed: Pointer, drag: CellDrag): Drag {
  const start = context.camera.cellAt(pressed.screen);
  const cellsTo = ({ screen }: Pointer) => onMap(context, cellsBetween(start, context.camera.cellAt(screen)));
  return {
    finish(pointer) {
      const cells = cellsTo(pointer);
      if (cells) drag.finish(cells, isClick(pressed, pointer));
    },
    preview(painter, pointer) {
      const cells = cellsTo(pointer);
      if (!cells) return;
      drag.preview(painter, cells);
      painter.label(`${cells.width} × ${cells.height}`, pointer.screen);
    },
  };
}

/** Undefined off the map. */
export function cellUnder(context: ToolContext, screen: Point): Rect | undefined {
  return onMap(context, { ...context.camera.cellAt(screen), width: 1, height: 1 });
}

function onMap({ session }: ToolContext, cells: Rect): Rect | undefined {
  const inside = intersection(cells, session.outline.value?.bounds ?? emptyRect);
  return isEmpty(inside) ? undefined : inside;
}
