import { intersection, isEmpty } from "@cotile/sdk/geometry";
import type { Lock, Outline } from "@cotile/sdk/messages";
import { colourOf } from "../member_colour";
import { colours, type Painter } from "../painter";

const tagInsetPixels = 4;
const tagGapPixels = 22;

export function lockedLayerName({ layers }: Outline, { layer }: Lock): string | undefined {
  return layers.find(({ id }) => id === layer)?.name;
}

/** In their owners' colours. An area that someone else holds is dimmed too. */
export function drawLocks(painter: Painter) {
  const { session, camera } = painter;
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
    painter.cells(cells, colour, lock.cells && !isOwn ? colours.lockedWash : undefined);

    const { x, y } = camera.spotToScreen(inView);
    const drop = lock.cells ? 0 : tagGapPixels * wholeLayers++;
    const words = `${lockedLayerName(outline, lock) ?? "Area"} locked by ${isOwn ? "you" : lock.ownerName}`;
    painter.tag(words, { x: x + tagInsetPixels, y: Math.max(y, 0) + tagInsetPixels + drop }, colour);
  }
}
