// Strokes, and arrays split into edits that fit the server's limits.

import { create } from "@bufbuild/protobuf";
import type { Point, Rect } from "../geometry.js";
import * as v1 from "../messages.js";
import { type EncodedEdit, encodeEdit } from "../session/outbox.js";

interface Brush {
  /** In cells for `cell`, and in corners for `corner`. The default is 1. */
  readonly size?: number;
  readonly shape?: v1.Stroke_ShapeJson;
  /** Drags the brush in a straight line to here. */
  readonly to?: Point;
}

/** Where to paint or erase. Without a layer, it is the lowest tile layer. */
export type Stroke = { readonly layer?: string } & (
  | ({ readonly cell: Point } & Brush)
  | ({ readonly corner: Point } & Brush)
  | { readonly rect: Rect }
  | { readonly fill: Point }
);

export interface TileOptions {
  /** The top left. The default is the map's. */
  readonly at?: Point;
  /** How many values make a row. */
  readonly width: number;
  readonly layer?: string;
}

export interface ArrayOptions extends TileOptions {
  /** What each value stands for: a terrain's name, "" to erase, or null to leave the map as it is. */
  readonly terrains: readonly (string | null)[];
  /** The values are cells, and the terrains are cell terrains such as walls. */
  readonly cells?: boolean;
}

export type Positioned<Options> = Options & { readonly at: Point };

/** Enough for all of a message but its values, with 255 terrains of the longest names. */
const framingBytes = 36_000;
const dabsPerTerrainMax = 64;

type StrokeAction = "paint" | "erase";
type StrokeFields = Brush & { layer?: string; cell?: Point; corner?: Point; rect?: Rect; fill?: Point };

interface Dab {
  readonly action: StrokeAction;
  readonly fields: StrokeFields;
  readonly encoded: Uint8Array;
}

/** Encodes strokes. Bots send dabs by the million, so each different one is encoded only once. */
export class StrokeEncoder {
  /** By terrain, the newest first. */
  readonly #dabs = new Map<string, Dab[]>();

  encode(action: StrokeAction, terrain: string, stroke: Stroke): EncodedEdit {
    const fields: StrokeFields = stroke;
    const at = fields.cell ?? fields.corner;
    if (!at || fields.to || !isInt32(at.x) || !isInt32(at.y)) return encodeWhole(action, terrain, fields);
    const { encoded } = this.#findDab(action, terrain, fields) ?? this.#addDab(action, terrain, fields);
    return { encoded, action, x: at.x, y: at.y };
  }

  #findDab(action: StrokeAction, terrain: string, fields: StrokeFields): Dab | undefined {
    for (const dab of this.#dabs.get(terrain) ?? []) {
      if (dab.action === action && areAlike(dab.fields, fields)) return dab;
    }
    return undefined;
  }

  #addDab(action: StrokeAction, terrain: string, { cell, layer, size, shape }: StrokeFields): Dab {
    const origin = { x: 0, y: 0 };
    const fields = { layer, size, shape, cell: cell && origin, corner: origin };
    const dab = { action, fields, encoded: encodeWhole(action, terrain, fields).encoded };
    this.#dabs.set(terrain, [dab, ...(this.#dabs.get(terrain) ?? []).slice(0, dabsPerTerrainMax)]);
    return dab;
  }
}

function areAlike(one: StrokeFields, other: StrokeFields): boolean {
  return (
    one.layer === other.layer &&
    one.size === other.size &&
    one.shape === other.shape &&
    !one.cell === !other.cell
  );
}

function isInt32(value: number): boolean {
  return (value | 0) === value;
}

function encodeWhole(action: StrokeAction, terrain: string, fields: StrokeFields): EncodedEdit {
  const { layer, cell, corner, rect, fill, to, size, shape } = fields;
  const place =
    (cell && { case: "cell" as const, value: cell }) ??
    (corner && { case: "corner" as const, value: corner }) ??
    (rect && { case: "rect" as const, value: rect }) ??
    (fill && { case: "fill" as const, value: fill });
  const value = { terrain, layer, place, to, size, shape: shape && shapeNumber(shape) };
  return encodeEdit({ action: { case: action, value } });
}

function shapeNumber(shape: v1.Stroke_ShapeJson): number {
  const number = v1.Stroke_Shape[shape];
  if (number === undefined)
    throw new RangeError(`The shape must be SQUARE, CIRCLE or DIAMOND, not "${shape}".`);
  return number;
}

/** Leaves out the parts in which nothing is to be written. */
export function* blockEdits(values: ArrayLike<number>, options: Positioned<ArrayOptions>, limits: v1.Limits) {
  const cornersMax = Math.min(limits.blockCorners, limits.editCorners, valuesInMessage(limits, 2));
  const { layer, cells } = options;
  const terrains = options.terrains.filter((name) => name !== null);
  const numbers = options.terrains.map((name) => (name === null ? 0 : terrains.indexOf(name) + 1));
  function numberOf(value: number): number {
    const number = numbers[value];
    if (number !== undefined) return number;
    throw new RangeError(
      `The array holds ${value}, but terrains has entries only for 0 to ${numbers.length - 1}.`,
    );
  }
  for (const { at: corner, width, part: corners } of parts(values, options, cornersMax, numberOf)) {
    if (!corners.some(Boolean)) continue;
    const value = { layer, cells, terrains, corner, width, corners };
    yield create(v1.EditSchema, { action: { case: "block", value } });
  }
}

export function* stampEdits(values: ArrayLike<number>, options: Positioned<TileOptions>, limits: v1.Limits) {
  const cellsMax = Math.min(limits.stampCells, valuesInMessage(limits, 5));
  for (const { at: cell, width, part: tiles } of parts(values, options, cellsMax, checkedTile)) {
    const value = { layer: options.layer, cell, width, tiles };
    yield create(v1.EditSchema, { action: { case: "stamp", value } });
  }
}

function valuesInMessage({ messageBytes }: v1.Limits, valueBytesMax: number): number {
  return Math.floor((messageBytes - framingBytes) / valueBytesMax);
}

function checkedTile(tile: number): number {
  // JavaScript's bit operators make a tile with the top flip negative.
  if (tile >>> 0 === tile || (tile | 0) === tile) return tile >>> 0;
  throw new RangeError(`The array holds ${tile}, which is no tile's number.`);
}

/** Bands of whole rows. */
function* parts(
  values: ArrayLike<number>,
  { at, width }: Positioned<TileOptions>,
  countMax: number,
  convert: (value: number) => number,
): Generator<{ at: Point; width: number; part: number[] }> {
  if (!Number.isInteger(width) || width < 1 || values.length % width !== 0) {
    throw new RangeError(`An array of ${values.length} values does not make whole rows of ${width}.`);
  }
  const rows = Math.max(Math.floor(countMax / width), 1);
  for (let row = 0; row * width < values.length; row += rows) {
    const end = Math.min((row + rows) * width, values.length);
    const part: number[] = [];
    for (let index = row * width; index < end; index++) part.push(convert(values[index] as number));
    yield { at: { x: at.x, y: at.y + row }, width, part };
  }
}
