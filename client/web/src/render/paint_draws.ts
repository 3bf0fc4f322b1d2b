// From a draw list to a canvas.

import {
  centreOf,
  isEmpty,
  moved,
  type Point,
  type Rect,
  sameRect,
  scaled,
  snapped,
} from "@cotile/sdk/geometry";
import type { Draw } from "../engine/draws";
import type { Art } from "./art";
import { type Context, copy } from "./canvas";

/** Rounds an edge that lies in the middle of a pixel the same way as `cotile render`. It moves no other edge. */
const tieBreakPixels = 1 / 1_024;

/** The top left of the draw list's viewport lands on `origin` times `scale`. */
export function paintDraws(context: Context, art: Art, draws: Draw[], origin: Point, scale: number): void {
  context.imageSmoothingEnabled = scale < 1;
  for (const draw of draws) {
    const target = scaled(moved(draw.target, origin.x, origin.y), scale);
    context.globalAlpha = alphaOf(draw);
    context.globalCompositeOperation = draw.blend;
    if (scale < 1) paintShrunken(context, art, draw, target, scale);
    else paintFullSize(context, art, draw, target);
  }
  context.globalAlpha = 1;
  context.globalCompositeOperation = "source-over";
}

function paintFullSize(context: Context, art: Art, draw: Draw, target: Rect): void {
  const image = art.image(draw.image, colourOf(draw));
  const isUnscaled = target.width === draw.source.width && target.height === draw.source.height;
  if (image) paintTurned(context, image, draw.source, isUnscaled ? onPixels(target, draw) : target, draw);
}

function paintShrunken(context: Context, art: Art, draw: Draw, exact: Rect, scale: number): void {
  const { whole, source } = draw;
  // Tiles must meet without a seam, while sprites keep their proportions.
  const target = draw.isSprite ? exact : onPixels(exact, draw);
  if (isEmpty(target)) return;
  const fitsTarget = !draw.isSprite && sameRect(source, whole);
  const width = Math.ceil(fitsTarget ? Math.min(target.width, whole.width) : whole.width * scale);
  const height = Math.ceil(fitsTarget ? Math.min(target.height, whole.height) : whole.height * scale);
  const small = art.shrunken(draw.image, colourOf(draw), whole, { width, height });

  const across = width / whole.width;
  const down = height / whole.height;
  const part = {
    x: (source.x - whole.x) * across,
    y: (source.y - whole.y) * down,
    width: source.width * across,
    height: source.height * down,
  };
  if (small) paintTurned(context, small, part, target, draw);
}

export function alphaOf({ tint }: Draw): number {
  return (tint >>> 24) / 255;
}

function colourOf({ tint }: Draw): number {
  return tint & 0xff_ffff;
}

/** Moves the edges so that, once it is turned, they lie between pixels. */
function onPixels(target: Rect, { rotation }: Draw): Rect {
  const snap = (rect: Rect) => snapped(moved(rect, -tieBreakPixels, -tieBreakPixels));
  if (rotation % 180 === 0) return snap(target);
  return rotation % 90 === 0 ? quarterTurned(snap(quarterTurned(target))) : target;
}

function quarterTurned({ x, y, width, height }: Rect): Rect {
  return { x: x + (width - height) / 2, y: y + (height - width) / 2, width: height, height: width };
}

export function paintTurned(
  context: Context,
  image: CanvasImageSource,
  source: Rect,
  target: Rect,
  { rotation, flipX, flipY }: Pick<Draw, "rotation" | "flipX" | "flipY">,
): void {
  if (rotation === 0 && !flipX && !flipY) {
    copy(context, image, source, target);
    return;
  }
  const centre = centreOf(target);
  context.save();
  context.translate(centre.x, centre.y);
  context.rotate((rotation * Math.PI) / 180);
  context.scale(flipX ? -1 : 1, flipY ? -1 : 1);
  copy(context, image, source, moved(target, -centre.x, -centre.y));
  context.restore();
}
