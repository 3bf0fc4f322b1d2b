// Many layouts fit one image, so only the pixels tell them apart. Under the right layout, the borders that the
// masks let meet all look alike, and unlike the other borders.

import type { Point, Size } from "@cotile/sdk/geometry";
import { type Sheet, Sheet_Kind, type Sheet_Tile } from "@cotile/sdk/messages";
import { newBitmap } from "../../render/canvas";

/** The colours along a tile's border, premultiplied, so that all transparent pixels are the same. */
type Border = Float32Array;

/** A side, and the bits of a mask that describe it from the top or the left. */
interface Side {
  readonly isUpright: boolean;
  readonly isFar: boolean;
  readonly cornerBits: readonly number[];
  readonly cellBits: readonly number[];
}

const sides: readonly Side[] = [
  { isUpright: true, isFar: false, cornerBits: [1, 4], cellBits: [128, 64, 32] },
  { isUpright: true, isFar: true, cornerBits: [2, 8], cellBits: [2, 4, 8] },
  { isUpright: false, isFar: false, cornerBits: [1, 2], cellBits: [128, 1, 2] },
  { isUpright: false, isFar: true, cornerBits: [4, 8], cellBits: [32, 16, 8] },
];

// Large images are probed at a reduced size.
const probedSideMax = 2_048;
const patchesPerBorder = 4;
const probesPerPatch = 4;
const channels = 4;

export class SheetPixels {
  readonly size: Size;
  readonly #pixels: ImageData;
  readonly #scale: number;

  constructor(image: ImageBitmap) {
    this.size = { width: image.width, height: image.height };
    this.#scale = Math.min(1, probedSideMax / Math.sqrt(image.width * image.height));
    const [width, height] = [Math.ceil(image.width * this.#scale), Math.ceil(image.height * this.#scale)];
    const context = newBitmap({ width, height });
    context.drawImage(image, 0, 0, width, height);
    this.#pixels = context.getImageData(0, 0, width, height);
  }

  /** How well the seams match, from 0 to 1: the share of the borders' variance that their masks explain. */
  agreement(sheet: Sheet): number {
    // Variants of the full tile would outweigh the rest.
    const tiles = sheet.tiles.filter(({ mask }, index) => mask !== sheet.tiles[index - 1]?.mask);
    let [unexplained, total] = [0, 0];
    for (const isUpright of [true, false]) {
      const byBits = new Map<string, Border[]>();
      for (const side of sides.filter((side) => side.isUpright === isUpright)) {
        for (const tile of tiles) {
          const bits = sheet.kind === Sheet_Kind.CORNER ? side.cornerBits : side.cellBits;
          const key = bits.map((bit) => Math.sign(tile.mask & bit)).join();
          byBits.set(key, [...(byBits.get(key) ?? []), this.#border(sheet, tile, side)]);
        }
      }
      for (const borders of byBits.values()) unexplained += spread(borders);
      total += spread([...byBits.values()].flat());
    }
    return total < 1 ? 0 : 1 - unexplained / total;
  }

  /** Whether the tile has no clear pixel on its borders. */
  isOpaque(sheet: Sheet, tile: Sheet_Tile): boolean {
    const isSolid = (value: number, index: number) => index % channels !== 3 || value === 255;
    return sides.every((side) => this.#border(sheet, tile, side).every(isSolid));
  }

  #border(sheet: Sheet, tile: Sheet_Tile, { isUpright, isFar }: Side): Border {
    const { width = 0, height = 0 } = sheet.tile ?? {};
    const probes = patchesPerBorder * probesPerPatch;
    const border = new Float32Array(patchesPerBorder * channels);
    for (let probe = 0; probe < probes; ++probe) {
      const place = (length: number, isAlong: boolean) =>
        isAlong ? Math.floor(((probe + 0.5) / probes) * length) : Number(isFar) * (length - 1);
      const [x, y] = [place(width, !isUpright), place(height, isUpright)];
      const origin = tile.quarters[Number(x >= width >> 1) + 2 * Number(y >= height >> 1)] ?? tile;
      this.#addPixel(border, Math.floor(probe / probesPerPatch) * channels, {
        x: origin.x + x,
        y: origin.y + y,
      });
    }
    return border;
  }

  #addPixel(border: Border, at: number, { x, y }: Point) {
    const { data, width } = this.#pixels;
    const start = (Math.floor(y * this.#scale) * width + Math.floor(x * this.#scale)) * channels;
    const alpha = data[start + 3] ?? 0;
    for (let channel = 0; channel < channels; ++channel) {
      const value = channel === 3 ? alpha : ((data[start + channel] ?? 0) * alpha) / 255;
      border[at + channel] = (border[at + channel] ?? 0) + value / probesPerPatch;
    }
  }
}

/** The sum of the squared differences from their mean. */
function spread(borders: readonly Border[]): number {
  let sum = 0;
  for (let index = 0; index < patchesPerBorder * channels; ++index) {
    const mean = borders.reduce((total, border) => total + (border[index] ?? 0), 0) / borders.length;
    for (const border of borders) sum += ((border[index] ?? 0) - mean) ** 2;
  }
  return sum;
}
