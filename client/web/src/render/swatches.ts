// Small pictures of art for panels and dialogs. They fill a canvas at its width and height attributes.

import type { Api } from "../engine/api";
import { isEmpty, type Rect, snapped } from "../engine/geometry";
import type { Sheet, Sprite, Terrain } from "../gen/cotile/v1/map_pb";
import { fullMask, shrink, tileSource } from "./art";
import { clear, contextOf, copy, stretch } from "./canvas";

export async function drawTerrainSwatch(
  canvas: HTMLCanvasElement,
  api: Api,
  { sheet }: Terrain,
): Promise<void> {
  const source = sheet && tileSource(sheet, fullMask);
  if (source) drawFitted(canvas, await api.image(sheet.image), source);
}

export async function drawSpriteSwatch(canvas: HTMLCanvasElement, api: Api, sprite: Sprite): Promise<void> {
  if (sprite.source) drawFitted(canvas, await api.image(sprite.image), sprite.source);
}

/** Draws nothing if the sheet has no tile for the mask. */
export function drawSheetTile(
  context: CanvasRenderingContext2D,
  image: CanvasImageSource,
  sheet: Sheet,
  mask: number,
  target: Rect,
): void {
  const source = tileSource(sheet, mask);
  if (source) drawPart(context, image, source, target);
}

function drawFitted(canvas: HTMLCanvasElement, image: ImageBitmap, source: Rect): void {
  const context = contextOf(canvas);
  const scale = Math.min(canvas.width / source.width, canvas.height / source.height);
  const width = source.width * scale;
  const height = source.height * scale;
  clear(context, { x: 0, y: 0, width: canvas.width, height: canvas.height });
  drawPart(context, image, source, {
    x: (canvas.width - width) / 2,
    y: (canvas.height - height) / 2,
    width,
    height,
  });
}

/** Crisp when it is enlarged, and smooth when it is shrunk. */
function drawPart(
  context: CanvasRenderingContext2D,
  image: CanvasImageSource,
  source: Rect,
  area: Rect,
): void {
  const target = snapped(area);
  if (isEmpty(target)) return;
  context.imageSmoothingEnabled = false;
  if (target.width < source.width) stretch(context, shrink(image, source, target), target);
  else copy(context, image, source, target);
}
