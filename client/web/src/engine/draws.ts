import type { Rect } from "@cotile/sdk/geometry";
import type { Draws } from "../gen/bridge_pb";

export interface ImagePart {
  readonly image: string;
  readonly source: Rect;
}

/** Flip `source`, stretch it over `target`, then rotate it. */
export interface Draw extends ImagePart {
  /** The source before the viewport clipped it. */
  readonly whole: Rect;
  /** In map pixels from the viewport's top left. */
  readonly target: Rect;
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** 0xAARRGGBB, by which its pixels are multiplied. */
  readonly tint: number;
  /** A tileset's tile, or 0. */
  readonly tile: number;
}

/** The numbers come in the order that wasm/bridge.proto gives. */
export function unpackDraws({ images, numbers }: Draws): Draw[] {
  const doubles = new Float64Array(numbers.slice().buffer); // The copy is aligned.
  let index = 0;
  const next = () => doubles[index++] ?? 0;
  const nextRect = () => ({ x: next(), y: next(), width: next(), height: next() });
  const draws: Draw[] = [];
  while (index < doubles.length) {
    draws.push({
      image: images[next()] ?? "",
      source: nextRect(),
      whole: nextRect(),
      target: nextRect(),
      rotation: next(),
      flipX: next() !== 0,
      flipY: next() !== 0,
      tint: next(),
      tile: next(),
    });
  }
  return draws;
}
