import type { Size } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import { cellGridOf, isOnCells } from "../engine/cell_terrains";
import type { MapSession } from "../engine/session";
import { Art } from "./art";
import { newBitmap } from "./canvas";

const terrainIdCount = 256;

/** One pixel for each sample of the visible tile layers, in the average colour of its terrain. */
export function colourPicture(
  session: MapSession,
  size: Size,
  samplesOf: (layer: number) => Uint8Array | undefined,
): OffscreenCanvas {
  const picture = newBitmap(size);
  const scratch = newBitmap(size);
  const image = scratch.createImageData(size.width, size.height);
  const pixels = new Uint32Array(image.data.buffer);

  const lay = (grid: number, background: number) => {
    const samples = samplesOf(grid);
    if (!samples) return;
    const palette = paletteOf(session, background);
    // A layer of stamped tiles has no terrain to show.
    if (palette[0] === 0 && isAllZero(samples)) return;
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[samples[i] ?? 0] ?? 0;
    scratch.putImageData(image, 0, 0);
    picture.drawImage(scratch.canvas, 0, 0);
  };
  const hasCellTerrains = session.outline.value?.terrains.some(isOnCells);
  for (const layer of session.map.shownLayers()) {
    if (layer.kind !== Layer_Kind.TILES) continue;
    lay(layer.id, layer.backgroundTerrain);
    if (hasCellTerrains) lay(cellGridOf(layer.id), 0);
  }
  return picture.canvas;
}

function isAllZero(samples: Uint8Array): boolean {
  let bits = 0;
  for (let i = 0; i < samples.length; i++) bits |= samples[i] ?? 0;
  return bits === 0;
}

/** A pixel for each terrain id. */
function paletteOf(session: MapSession, background: number): Uint32Array {
  const channels = new Uint8ClampedArray(4 * terrainIdCount);
  const art = Art.of(session);
  for (const terrain of session.outline.value?.terrains ?? []) {
    channels.set(art.colour(terrain) ?? [], 4 * terrain.id);
    if (terrain.id === background) channels.set(art.colour(terrain, 0) ?? []);
  }
  return new Uint32Array(channels.buffer);
}
