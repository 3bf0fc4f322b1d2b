import { type Sheet, SheetSource_Layout } from "@cotile/sdk/messages";
import type { MapQueries } from "../../engine/map_queries";
import type { SheetPixels } from "./sheet_pixels";

export const layouts = [
  [SheetSource_Layout.STRIP, "Strip, 16 × 1"],
  [SheetSource_Layout.GRID, "Grid, 4 × 4"],
  [SheetSource_Layout.DUAL_GRID, "Dual grid, 4 × 4"],
  [SheetSource_Layout.WARCRAFT, "Warcraft III"],
] as const;

export interface Gaps {
  margin: number;
  spacing: number;
}

export interface Cut extends Gaps {
  layout: SheetSource_Layout;
  variants: number;
}

/** An image cut one way: the sheet and how well its pixels agree, or why it cannot be cut so. */
export interface Reading {
  cut: Cut;
  sheet?: Sheet;
  agreement: number;
  misfit?: string;
}

/** Below this, the image is probably not a corner set in that layout. */
export const convincingAgreement = 0.75;

const variantsTriedMax = 64;

/** One reading for each layout, the likeliest first. Unless `variants` is given, it is the fewest that fit. */
export function readingsOf(map: MapQueries, pixels: SheetPixels, gaps: Gaps, variants?: number): Reading[] {
  const read = (cut: Cut): Reading => {
    const { sheet, misfit } = map.previewSheet(pixels.size, cut);
    return { cut, sheet, misfit, agreement: sheet ? pixels.agreement(sheet) : -1 };
  };
  const withFittingVariants = (layout: SheetSource_Layout): Reading => {
    for (let tried = 1; tried <= variantsTriedMax; ++tried) {
      const reading = read({ ...gaps, layout, variants: tried });
      if (reading.sheet) return reading;
    }
    return read({ ...gaps, layout, variants: 1 });
  };
  const readings = layouts.map(([layout]) =>
    variants === undefined ? withFittingVariants(layout) : read({ ...gaps, layout, variants }),
  );

  // Where the pixels decide nothing, the image's shape does.
  const isLong = pixels.size.width > 2 * pixels.size.height;
  const suitsShape = ({ cut }: Reading) => Number(isLong === (cut.layout === SheetSource_Layout.STRIP));
  const evidence = ({ agreement }: Reading) => (agreement >= convincingAgreement ? agreement : 0);
  return readings.sort(
    (a, b) => evidence(b) - evidence(a) || suitsShape(b) - suitsShape(a) || b.agreement - a.agreement,
  );
}
