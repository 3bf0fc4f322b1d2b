import { intersection, isEmpty, type Rect } from "../engine/geometry";
import type { Editor } from "./editor";
import { cellsBetween } from "./points";
import type { Pointer } from "./tool";

/** For a drag that starts at `pressed`: gives the map's cells between there and a later pointer, if any. */
export function cellsFrom(
  { camera, session }: Editor,
  pressed: Pointer,
): (pointer: Pointer) => Rect | undefined {
  const start = camera.cellAt(pressed.screen);
  return (pointer) => {
    const bounds = session.outline.value?.bounds;
    const cells = bounds && intersection(cellsBetween(start, camera.cellAt(pointer.screen)), bounds);
    return cells && !isEmpty(cells) ? cells : undefined;
  };
}
