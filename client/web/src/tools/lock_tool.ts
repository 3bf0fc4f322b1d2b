import { intersection, isEmpty } from "../engine/geometry";
import { Layer_Kind, type Lock, type Outline } from "../gen/cotile/v1/map_pb";
import { cellsFrom } from "./cell_drag";
import { colourOf } from "./colours";
import type { Editor } from "./editor";
import { colours, type Painter } from "./painter";
import { distance } from "./points";
import { clickSlackPixels, type Drag, type Pointer, type Tool } from "./tool";

const lockedWash = "#0e0f1247";
const tagInsetPixels = 4;
const tagGapPixels = 22;

/** Claims a rectangle of cells, on every layer. A click claims nothing. */
export class LockTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = "crosshair";
  readonly hint = "Drag to lock an area, so that only you can change it.";

  constructor(private readonly editor: Editor) {}

  press(pressed: Pointer): Drag {
    const cellsTo = cellsFrom(this.editor, pressed);
    return {
      finish: (pointer) => {
        const cells = cellsTo(pointer);
        if (!cells || distance(pressed.screen, pointer.screen) <= clickSlackPixels) return;
        this.editor.session.submit({ action: { case: "lock", value: { cells } } });
      },
      preview: (painter, pointer) => {
        const cells = cellsTo(pointer);
        if (!cells) return;
        painter.cells(cells, colours.hover, lockedWash);
        painter.measure(cells, pointer.screen);
      },
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const cell = cellsFrom(this.editor, pointer)(pointer);
    if (cell) painter.cells(cell, colours.hover);
  }
}

export function lockedLayerName({ layers }: Outline, { layer }: Lock): string | undefined {
  return layers.find(({ id }) => id === layer)?.name;
}

/** In their owners' colours. An area that someone else holds is dimmed too. */
export function drawLocks({ session, camera }: Editor, painter: Painter) {
  const outline = session.outline.value;
  if (!outline?.bounds) return;
  const cellsInView = session.map.cellsTouching(camera.view.value);
  let wholeLayers = 0;
  for (const lock of outline.locks) {
    const cells = intersection(lock.cells ?? outline.bounds, outline.bounds);
    const inView = intersection(cells, cellsInView);
    if (isEmpty(inView)) continue;
    const colour = colourOf({ id: lock.owner });
    const isOwn = lock.owner === session.member.value?.id;
    painter.cells(cells, colour, lock.cells && !isOwn ? lockedWash : undefined);

    const { x, y } = camera.spotToScreen(inView);
    const drop = lock.cells ? 0 : tagGapPixels * wholeLayers++;
    const words = `${lockedLayerName(outline, lock) ?? "Area"} locked by ${isOwn ? "you" : lock.ownerName}`;
    painter.tag(words, { x: x + tagInsetPixels, y: Math.max(y, 0) + tagInsetPixels + drop }, colour);
  }
}
