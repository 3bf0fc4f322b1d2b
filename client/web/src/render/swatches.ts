// Small pictures of art for panels and dialogs. They fill a canvas at its width and height attributes.

import { centreOf, emptyRect, isEmpty, type Rect, snapped } from "@cotile/sdk/geometry";
import type { Fragment, Sprite, Terrain, Tileset } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";
import { loadImage, shrink, terrainPicture } from "./art";
import { withPreview } from "./block";
import { type Context, clear, contextOf, copy, stretch } from "./canvas";

export type ArtEntry = Terrain | Sprite | Tileset;

interface Shown {
  image: string;
  source?: Rect;
}

function pictureOf(session: MapSession, art: ArtEntry): Shown | undefined {
  if (art.$typeName === "cotile.v1.Sprite") return art;
  if (art.$typeName === "cotile.v1.Terrain") return terrainPicture(session, art);
  return art.imageSize && art.image
    ? { image: art.image, source: { x: 0, y: 0, ...art.imageSize } }
    : art.pictures[0];
}

export function drawSwatch(canvas: HTMLCanvasElement, session: MapSession, art: ArtEntry): Promise<void> {
  return drawImagePart(canvas, session, pictureOf(session, art));
}

export function drawFragment(canvas: HTMLCanvasElement, session: MapSession, fragment: Fragment): void {
  const pixels = session.map.pixelsOf(fragment.cells ?? emptyRect);
  const area = { x: 0, y: 0, width: canvas.width, height: canvas.height };
  const scale = Math.min(area.width / pixels.width, area.height / pixels.height);
  withPreview(session, { fragment }, { pixels, scale }, (picture) =>
    drawFitted(
      contextOf(canvas),
      picture,
      { x: 0, y: 0, width: picture.width, height: picture.height },
      area,
    ),
  );
}

export async function drawImagePart(
  canvas: HTMLCanvasElement,
  session: MapSession,
  picture: Shown | undefined,
) {
  if (!picture?.source) return;
  const image = await loadImage(session.api, picture.image);
  const area = { x: 0, y: 0, width: canvas.width, height: canvas.height };
  clear(contextOf(canvas), area);
  drawFitted(contextOf(canvas), image, picture.source, area);
}

/** As large as fits the area, in its middle. */
export function drawFitted(context: Context, image: ImageBitmap, source: Rect, area: Rect): void {
  const scale = Math.min(area.width / source.width, area.height / source.height);
  const width = source.width * scale;
  const height = source.height * scale;
  const { x, y } = centreOf(area);
  drawPart(context, image, source, { x: x - width / 2, y: y - height / 2, width, height });
}

/** Crisp when it is enlarged, and smooth when it is shrunk. */
export function drawPart(context: Context, image: CanvasImageSource, source: Rect, area: Rect): void {
  const target = snapped(area);
  if (isEmpty(target)) return;
  context.imageSmoothingEnabled = false;
  if (target.width < source.width) stretch(context, shrink(image, source, target), target);
  else copy(context, image, source, target);
}
