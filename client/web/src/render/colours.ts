import type { Size } from "../engine/geometry";
import { Layer_Kind, type Outline } from "../gen/cotile/v1/map_pb";
import type { Art } from "./art";
import { newBitmap } from "./canvas";

const terrainIdCount = 256;

/** One pixel for each sample of the visible tile layers, in the average colour of its terrain. */
export function colourPicture(
  outline: Outline,
  art: Art,
  size: Size,
  samplesOf: (layer: number) => Uint8Array | undefined,
): OffscreenCanvas {
  const picture = newBitmap(size);
  const scratch = newBitmap(size);
  const image = scratch.createImageData(size.width, size.height);
  const pixels = new Uint32Array(image.data.buffer);

  for (const layer of outline.layers) {
    const samples = layer.kind === Layer_Kind.TILES && !layer.hidden && samplesOf(layer.id);
    if (!samples) continue;
    const palette = paletteOf(outline, art, layer.backgroundTerrain);
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[samples[i] ?? 0] ?? 0;
    scratch.putImageData(image, 0, 0);
    picture.drawImage(scratch.canvas, 0, 0);
  }
  return picture.canvas;
}

/** A pixel for each terrain id. */
function paletteOf(outline: Outline, art: Art, background: number): Uint32Array {
  const channels = new Uint8ClampedArray(4 * terrainIdCount);
  channels.set(art.colour(background, 0) ?? []);
  for (const { id } of outline.terrains) channels.set(art.colour(id) ?? [], 4 * id);
  return new Uint32Array(channels.buffer);
}
