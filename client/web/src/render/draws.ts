// From a draw list to a canvas.

import { centreOf, isEmpty, moved, type Point, type Rect, scaled, snapped } from "../engine/geometry";
import type { Draw } from "../engine/records";
import type { Art } from "./art";
import { type Context, copy, stretch } from "./canvas";

/** The top left of the draw list's viewport lands on `origin` times `scale`. */
export function paintDraws(context: Context, art: Art, draws: Draw[], origin: Point, scale: number): void {
  context.imageSmoothingEnabled = scale < 1;
  for (const draw of draws) {
    const target = scaled(moved(draw.target, origin.x, origin.y), scale);
    if (draw.sprite === 0) paintTile(context, art, draw, snapped(target), scale);
    else paintSprite(context, art, draw, target, scale);
  }
}

function paintTile(context: Context, art: Art, draw: Draw, target: Rect, scale: number): void {
  const id = art.sheet(draw.terrain)?.image;
  if (id === undefined || isEmpty(target)) return;
  if (scale < 1) {
    const tile = art.shrunken(id, draw.source, target);
    if (tile) stretch(context, tile, target);
  } else {
    const image = art.image(id);
    if (image) copy(context, image, draw.source, target);
  }
}

function paintSprite(context: Context, art: Art, draw: Draw, target: Rect, scale: number): void {
  const sprite = art.sprite(draw.sprite);
  if (!sprite) return;
  if (scale >= 1) {
    const image = art.image(sprite.image);
    if (image) paintTurned(context, image, draw.source, target, draw);
    return;
  }

  const whole = sprite.source;
  const size = { width: Math.ceil(whole.width * scale), height: Math.ceil(whole.height * scale) };
  const small = art.shrunken(sprite.image, whole, size);
  const across = size.width / whole.width;
  const down = size.height / whole.height;
  const { x, y, width, height } = moved(draw.source, -whole.x, -whole.y);
  const part = { x: x * across, y: y * down, width: width * across, height: height * down };
  if (small) paintTurned(context, small, part, target, draw);
}

export function paintTurned(
  context: Context,
  image: CanvasImageSource,
  source: Rect,
  target: Rect,
  { rotation = 0, flipX = false, flipY = false }: Partial<Pick<Draw, "rotation" | "flipX" | "flipY">>,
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
