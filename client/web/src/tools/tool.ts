import type { Point } from "../engine/geometry";
import type { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Painter } from "./painter";

/** A mouse, a pen or a finger, as a tool sees it. */
export interface Pointer {
  readonly screen: Point;
  /** The right button, or a pen's eraser end. */
  readonly erases: boolean;
  readonly shift: boolean;
  readonly alt: boolean;
  /** Ctrl, or Cmd on a Mac. */
  readonly mod: boolean;
}

/** A tool at rest. Pressing it starts a `Drag`, unless the press is all there is to do. */
export interface Tool {
  readonly layerKind: Layer_Kind;
  /** It changes the current layer, so it is neither pressed nor previewed while that is hidden. */
  readonly writes?: boolean;
  /** It paints with the terrain in hand. */
  readonly paints?: boolean;
  /** It changes nothing, so a viewer may use it too. */
  readonly onlyReads?: boolean;
  readonly hint: string;
  /** A CSS cursor. */
  readonly cursor: string;
  press(pointer: Pointer): Drag | undefined;
  /** Shows what a press here would do. */
  preview(painter: Painter, pointer: Pointer): void;
}

/** A tool between press and release. It ends with one call of `finish` or `cancel`. */
export interface Drag {
  readonly cursor?: string;
  /** `trail` is every screen point that the pointer passed since the last call, its own included. */
  move?(pointer: Pointer, trail: readonly Point[]): void;
  finish?(pointer: Pointer): void;
  cancel?(): void;
  preview?(painter: Painter, pointer: Pointer): void;
}

/** A press that strays no further than this, in screen pixels, is a click. */
export const clickSlackPixels = 4;
