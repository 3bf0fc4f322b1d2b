// Finds the ways in which an image can be cut into a sheet, and ranks them.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { areaOf, boundingBox, type Point, plus, pointsIn, type Rect, type Size } from "@cotile/sdk/geometry";
import { SheetSource_Layout as Layout, type Sheet, type SheetSourceSchema } from "@cotile/sdk/messages";
import type { Fields } from "../../editing/edits";
import type { MapQueries } from "../../engine/map_queries";
import type { SheetPixels } from "./sheet_pixels";

/** With the columns and rows that each takes. */
export const layouts = [
  [Layout.STRIP, "Strip, 16 × 1", 16, 1],
  [Layout.GRID, "Grid, 4 × 4", 4, 4],
  [Layout.DUAL_GRID, "Dual grid, 4 × 4", 4, 4],
  [Layout.WARCRAFT, "Warcraft III", 4, 4],
  [Layout.LPC, "LPC, 3 × 6", 3, 6],
  [Layout.NINE_FOUR, "Nine and four, 5 × 3", 5, 3],
  [Layout.TILESETTER_WANG, "Tilesetter Wang, 5 × 3", 5, 3],
  [Layout.BLOB, "Blob, 12 × 4", 12, 4],
  [Layout.BLOB_7X7, "Blob, 7 × 7", 7, 7],
  [Layout.TILESETTER_BLOB, "Tilesetter blob, 11 × 5", 11, 5],
  [Layout.RPG_MAKER, "RPG Maker, 2 × 3", 2, 3],
  [Layout.RPG_MAKER_XP, "RPG Maker XP, 3 × 4", 3, 4],
  [Layout.EDGES, "Edges, 4 × 4", 4, 4],
] as const;

export type Cut = Fields<MessageInitShape<typeof SheetSourceSchema>>;

/** What the artist has said. The rest is searched for. */
export interface Given {
  margin: number;
  spacing: number;
  frames: number;
  variants: number | undefined;
  tile: Size | undefined;
  at: Point | undefined;
  /** A pixel somewhere in the block. */
  pointed: Point | undefined;
}

/** An image cut one way: the sheet and how well its seams match, or why it cannot be cut so. */
export interface Reading {
  cut: Cut;
  sheet?: Sheet;
  agreement: number;
  misfit?: string;
}

/** Below this, the image is probably not in that layout. */
export const convincingAgreement = 0.6;

const variantsTriedMax = 64;
const usualTileWidths = [8, 16, 24, 32, 48, 64];

/** One reading for each layout, the likeliest first. */
export function readingsOf(map: MapQueries, pixels: SheetPixels, mapTile: Size, given: Given): Reading[] {
  const read = (cut: Cut): Reading => {
    const { sheet, misfit } = map.previewSheet(pixels.size, cut);
    return { cut, sheet, misfit, agreement: sheet ? pixels.agreement(sheet) : -1 };
  };
  const byLikelihood = (a: Reading, b: Reading) =>
    likelihood(b, pixels.size, given) - likelihood(a, pixels.size, given);
  const tiles = given.tile ? [given.tile] : likelyTiles(pixels.size, mapTile, given);
  return layouts
    .flatMap(([layout, , width, height]) => {
      const whole = given.at || given.pointed ? [] : [wholeReading(read, layout, given)];
      const parts = tiles.flatMap((tile) =>
        startsOf(layout, { width, height }, tile, given).map((at) =>
          read({ ...cutOf(layout, given), tile, at }),
        ),
      );
      return [...whole, ...parts].sort(byLikelihood).slice(0, 1);
    })
    .sort(byLikelihood);
}

/** The part of the image that a sheet's first frame takes its tiles from. */
export function blockOf(sheet: Sheet): Rect {
  const corners = sourcesOf(sheet);
  const across = { x: sheet.tile?.width ?? 0, y: sheet.tile?.height ?? 0 };
  return boundingBox([...corners, ...corners.map((corner) => plus(corner, across))]);
}

function sourcesOf({ tiles }: Sheet): Point[] {
  return tiles.flatMap((tile): Point[] => (tile.quarters.length > 0 ? tile.quarters : [tile]));
}

function cutOf(layout: Layout, { margin, spacing, frames, variants = 1, tile }: Given): Cut {
  return { layout, margin, spacing, frames, variants, tile };
}

/** As all of the image, with the fewest variants that fit. */
function wholeReading(read: (cut: Cut) => Reading, layout: Layout, given: Given): Reading {
  const first = read(cutOf(layout, given));
  for (let variants = 2; !first.sheet && !given.variants && variants <= variantsTriedMax; ++variants) {
    const reading = read({ ...cutOf(layout, given), variants });
    if ((reading.sheet?.tile?.width ?? 0) >= Math.min(...usualTileWidths)) return reading;
  }
  return first;
}

/** The map's own size, and the usual ones of the same proportions that divide the image. */
function likelyTiles(image: Size, mapTile: Size, { margin, spacing }: Given): Size[] {
  const divides = (length: number, side: number) => (length - 2 * margin + spacing) % (side + spacing) === 0;
  const others = usualTileWidths
    .map((width) => ({ width, height: (width * mapTile.height) / mapTile.width }))
    .filter(({ width, height }) => width !== mapTile.width && Number.isInteger(height))
    .filter(({ width, height }) => divides(image.width, width) && divides(image.height, height));
  return [{ width: mapTile.width, height: mapTile.height }, ...others];
}

function startsOf(layout: Layout, block: Size, tile: Size, { at, pointed, margin, spacing }: Given): Point[] {
  if (at) return [at];
  // Sheets in the first four layouts are whole files. Tilesetter puts a loose tile before its own.
  if (!pointed) return layout <= Layout.WARCRAFT ? [] : [...pointsIn({ x: 0, y: 0, width: 2, height: 1 })];
  const x = Math.floor((pointed.x - margin) / (tile.width + spacing)) - block.width + 1;
  const y = Math.floor((pointed.y - margin) / (tile.height + spacing)) - block.height + 1;
  return [...pointsIn({ x, y, ...block })].filter((start) => start.x >= 0 && start.y >= 0);
}

/** A few tiles of one layout often match as another, so of two good readings the one that uses more wins. */
function likelihood({ sheet, agreement }: Reading, image: Size, { pointed }: Given): number {
  if (!sheet?.tile) return -1;
  const tiles = new Set(sourcesOf(sheet).map(({ x, y }) => `${x},${y}`)).size;
  // A block that has been pointed at is only a part of the image, so its share of that says nothing.
  if (pointed) return agreement + 0.04 * Math.log2(tiles);
  return agreement + 0.2 * Math.log2(1 + (4 * tiles * areaOf(sheet.tile)) / areaOf(image));
}
