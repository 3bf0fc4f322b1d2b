import { bottomOf, distance, minus, type Point, rounded, type Size } from "@cotile/sdk/geometry";
import type { Layer_Kind, MapObject } from "@cotile/sdk/messages";
import type { Choices } from "../editing/choices";
import type { Highlight } from "../editing/highlight";
import type { Selection } from "../editing/selection";
import type { TileBlock } from "../editing/tile_block";
import type { MapSession } from "../engine/session";
import type { Camera } from "../render/camera";
import type { Painter } from "../render/painter";
import type { Comments } from "../review/comments";

export type ToolId =
  | "brush"
  | "eraser"
  | "rectangle"
  | "fill"
  | "stamp"
  | "picker"
  | "area"
  | "place"
  | "scatter"
  | "select"
  | "lock"
  | "inspect"
  | "comment";

/** All that a tool may use of the editor. */
export interface ToolContext {
  readonly session: MapSession;
  readonly camera: Camera;
  readonly choices: Choices;
  readonly selection: Selection;
  readonly highlight: Highlight;
  readonly comments: Comments;
  /** Whether the chosen tool paints terrain. */
  readonly isPainting: boolean;
  chooseTool(id: ToolId): void;
  chooseTerrain(id: number): void;
  chooseSprite(id: number): void;
  chooseStamp(block: TileBlock): void;
  notify(message: string): void;
}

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

/** Pressing a tool starts a `Drag`, unless the press is all there is to do. */
export interface Tool {
  readonly layerKind: Layer_Kind;
  /** It changes the current layer, so it is neither pressed nor previewed while that is hidden. */
  readonly writes?: boolean;
  /** It paints with the chosen terrain. */
  readonly paints?: boolean;
  /** It lays the chosen tiles. A tool that also paints uses whichever was chosen last. */
  readonly stamps?: boolean;
  /** It changes nothing, so a viewer may use it too. */
  readonly onlyReads?: boolean;
  readonly hint: string;
  /** A CSS cursor; a crosshair by default. */
  cursor?(pointer: Pointer): string;
  press(pointer: Pointer): Drag | undefined;
  /** Shows what a press here would do. */
  preview?(painter: Painter, pointer: Pointer): void;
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

export function isClick(pressed: Pointer, pointer: Pointer): boolean {
  return distance(pressed.screen, pointer.screen) <= clickSlackPixels;
}

export function objectUnder({ session, camera }: ToolContext, screen: Point): MapObject | undefined {
  return session.map.objectAt(camera.toPixel(screen), clickSlackPixels / camera.zoom.value);
}

/** The nearest corner while snapping, which Ctrl inverts, and otherwise the nearest whole pixel. */
export function snappedPixel({ session, choices }: ToolContext, pixel: Point, pointer: Pointer): Point {
  if (choices.snap.value === pointer.mod) return rounded(pixel);
  const { map, outline } = session;
  const { stagger, tile } = outline.value ?? {};
  if (!stagger || !tile) return map.pixelOf(rounded(map.spotOf(pixel)));
  // Staggered cells share no corners, so the point goes where a tile stands: the bottom left of a cell's box.
  const { x, y } = map.spotOf({ x: pixel.x + tile.width / 2, y: pixel.y - tile.height / 2 });
  const box = map.pixelsOf({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 });
  return { x: box.x, y: bottomOf(box) };
}

/** The top left cell of a block of cells that is centred on this place on the screen. */
export function topLeftAround({ camera }: ToolContext, screen: Point, { width, height }: Size): Point {
  const { x, y } = camera.gridAt(screen);
  return rounded({ x: x - width / 2, y: y - height / 2 });
}

/** Where the pointer is, in the pixels of the chosen scenery layer. */
export function sceneryPixelAt({ camera, session, choices }: ToolContext, { screen }: Pointer): Point {
  return minus(camera.toPixel(screen), session.map.offsetOf(choices.sceneryLayer.value?.id));
}
