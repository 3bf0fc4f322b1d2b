import { computed, type ReadonlySignal } from "@preact/signals";
import { areaOf, type Point } from "../engine/geometry";
import { newObjectId } from "../engine/session";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Clipping } from "./clipping";
import type { Editor } from "./editor";
import { placeEdit, touchesMap } from "./edits";
import { FittedClipping } from "./fitted_clipping";
import { submitTogether } from "./gesture";
import { colours, type Painter } from "./painter";
import type { Drag, Pointer, Tool } from "./tool";

// A ghost is worked out anew for each frame. Past this size, the outline has to do.
const ghostCellsMax = 128 * 128;

/** Carries a clipping under the pointer until a click sets it down. */
export class PasteTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = "copy";
  readonly hint = "Click to paste, Shift-click to paste and go on. Escape or a right click cancels.";
  readonly fitted: ReadonlySignal<FittedClipping>;

  constructor(
    private readonly editor: Editor,
    clipping: Clipping,
  ) {
    this.fitted = computed(() => new FittedClipping(editor, clipping));
  }

  press({ erases }: Pointer): Drag | undefined {
    if (erases) {
      this.editor.clipboard.stopPasting();
      return undefined;
    }
    return {
      finish: (pointer) => {
        const pasted = this.pasteAt(this.topLeft(pointer));
        if (pasted && pointer.shift) this.editor.clipboard.pasting.value = this;
      },
      preview: (painter, pointer) => this.preview(painter, pointer),
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const fitted = this.fitted.value;
    const cells = { ...this.topLeft(pointer), ...fitted.size };
    if (areaOf(cells) <= ghostCellsMax) {
      painter.tiles(fitted.editsAt(cells));
      for (const { figure } of fitted.objectsAt(cells)) painter.ghost(figure);
    }
    painter.cells(cells, colours.hover);
  }

  /** Pastes as one gesture, and selects the result. False if all of it missed the map. */
  pasteAt(cell: Point): boolean {
    const { session, selection } = this.editor;
    const fitted = this.fitted.value;
    const places = fitted.objectsAt(cell).map(({ place }) => ({ ...place, id: newObjectId() }));
    const edits = [
      ...fitted.editsAt(cell).filter((edit) => touchesMap(session, edit)),
      ...places.map(placeEdit),
    ];
    if (edits.length === 0) return false;
    submitTogether(session, edits);

    this.editor.chooseTool(fitted.hasCells ? "area" : "select");
    if (fitted.hasCells) selection.selectArea({ ...cell, ...fitted.size });
    else selection.selectObjects(places.map((place) => place.id));
    return true;
  }

  private topLeft({ screen }: Pointer): Point {
    const { x, y } = this.editor.camera.gridAt(screen);
    const { width, height } = this.fitted.value.size;
    return { x: Math.round(x - width / 2), y: Math.round(y - height / 2) };
  }
}
