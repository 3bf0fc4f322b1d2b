import { PNG } from "pngjs";

export type Rgba = [red: number, green: number, blue: number, alpha: number];

/** A decoded PNG. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly rgba: Buffer;

  constructor(png: Buffer) {
    const { width, height, data } = PNG.sync.read(png);
    this.width = width;
    this.height = height;
    this.rgba = data;
  }

  at(x: number, y: number): Rgba {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) {
      throw new RangeError(`${x},${y} is outside a picture of ${this.width}x${this.height}`);
    }
    const start = 4 * (y * this.width + x);
    return [...this.rgba.subarray(start, start + 4)] as Rgba;
  }

  /** How many pixels differ by more than the tolerance in some channel. */
  differences(other: Picture, tolerance = 0): number {
    if (other.width !== this.width || other.height !== this.height) {
      throw new RangeError(`One picture is ${this.width}x${this.height}, one ${other.width}x${other.height}`);
    }
    const differs = (byte: number) =>
      Math.abs(this.rgba.readUInt8(byte) - other.rgba.readUInt8(byte)) > tolerance;
    let count = 0;
    for (let byte = 0; byte < this.rgba.length; byte += 4) {
      if (differs(byte) || differs(byte + 1) || differs(byte + 2) || differs(byte + 3)) count++;
    }
    return count;
  }
}

/** A PNG file, such as a sheet to upload. */
export function drawPng(width: number, height: number, colourAt: (x: number, y: number) => Rgba): Buffer {
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) png.data.set(colourAt(x, y), 4 * (y * width + x));
  }
  return PNG.sync.write(png);
}
