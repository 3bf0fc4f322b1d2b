import { contains, intersection, isEmpty, type Rect } from "@cotile/sdk/geometry";
import type { MapSession } from "../engine/session";
import type { Camera } from "./camera";
import { drawnImage } from "./canvas";
import { cellsInView } from "./detail";
import { borderOf } from "./overlays/grid";
import { trace } from "./overlays/paths";

const hatch = { side: 16, ground: "#191b21", stripe: "#24272f" };

/** Hatches the map outside these cells, where it would otherwise pass for unpainted land. */
export function coverUnloaded(
  context: CanvasRenderingContext2D,
  session: MapSession,
  camera: Camera,
  loaded: Rect,
) {
  const cells = cellsInView(session, camera);
  if (isEmpty(cells) || contains(loaded, cells)) return;
  const path = new Path2D();
  for (const area of [cells, intersection(cells, loaded)]) {
    if (!isEmpty(area)) trace(path, borderOf({ session, camera }, area));
  }
  context.save();
  context.scale(camera.pixelRatio.value, camera.pixelRatio.value);
  context.fillStyle = context.createPattern(hatching(), "repeat") ?? hatch.ground;
  context.fill(path, "evenodd");
  context.restore();
}

function hatching(): ImageBitmap {
  const { side, ground, stripe } = hatch;
  const half = side / 2;
  return drawnImage({ width: side, height: side }, (context) => {
    context.fillStyle = ground;
    context.fillRect(0, 0, side, side);
    context.fillStyle = stripe;
    context.fill(
      new Path2D(`M0 ${side}L${side} 0H${half}L0 ${half}ZM${side} ${side}V${half}L${half} ${side}Z`),
    );
  });
}
