// The three 4 x 4 layouts have the same shape, so only the pixels tell them apart. Under the right layout,
// the corners that the masks call set all look alike, and unlike those that they call empty.

import type { Size } from "@cotile/sdk/geometry";
import type { Sheet, Sheet_Tile } from "@cotile/sdk/messages";
import { newBitmap } from "../../render/canvas";

/** Red, green, blue and alpha, with the colour premultiplied: all transparent pixels are the same. */
type Colour = number[];

interface Probe {
  set: boolean;
  colour: Colour;
}

// Large images are probed at a reduced size.
const probedSideMax = 1_024;
const patchesPerTileSide = 8;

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

  /** The share of the sheet's tiles, from 0 to 1, whose four corners all look as their mask says. */
  agreement(sheet: Sheet): number {
    const tiles = sheet.tiles.map((tile) => this.#probeCorners(sheet, tile));
    const typical = (set: boolean) =>
      mean(tiles.flat().flatMap((probe) => (probe.set === set ? [probe.colour] : [])));
    const [terrain, emptiness] = [typical(true), typical(false)];
    const agrees = ({ set, colour }: Probe) =>
      set === distance(colour, terrain) < distance(colour, emptiness);
    // A wide Warcraft sheet is mostly full tiles, which would agree with any opaque image.
    const partial = tiles.filter((probes) => probes.some(({ set }) => !set));
    return partial.filter((probes) => probes.every(agrees)).length / partial.length;
  }

  #probeCorners({ tile: size }: Sheet, tile: Sheet_Tile): Probe[] {
    const [width, height] = [size?.width ?? 0, size?.height ?? 0];
    const side = Math.ceil(Math.min(width, height) / patchesPerTileSide);
    return [0, 1, 2, 3].map((corner) => ({
      set: (tile.mask & (1 << corner)) !== 0,
      colour: this.#patch(
        tile.x + (corner & 1 ? width - side : 0),
        tile.y + (corner & 2 ? height - side : 0),
        side,
      ),
    }));
  }

  #patch(left: number, top: number, side: number): Colour {
    const { data, width } = this.#pixels;
    const colours: Colour[] = [];
    for (let y = top * this.#scale; y < (top + side) * this.#scale; ++y) {
      for (let x = left * this.#scale; x < (left + side) * this.#scale; ++x) {
        const start = (Math.floor(y) * width + Math.floor(x)) * 4;
        const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(start, start + 4);
        colours.push([...[red, green, blue].map((channel) => (channel * alpha) / 255), alpha]);
      }
    }
    return mean(colours);
  }
}

function mean(colours: Colour[]): Colour {
  return [0, 1, 2, 3].map(
    (channel) => colours.reduce((sum, colour) => sum + (colour[channel] ?? 0), 0) / colours.length,
  );
}

function distance(a: Colour, b: Colour): number {
  return Math.hypot(...a.map((value, channel) => value - (b[channel] ?? 0)));
}
