import type { Sheet } from "@cotile/sdk/messages";
import { tileSource } from "../../render/art";
import { contextOf } from "../../render/canvas";
import { drawPart } from "../../render/swatches";
import { Picture } from "../controls/picture";

const tileSideMax = 64;
const masks = Array.from({ length: 16 }, (_, mask) => mask);
const cornerNames = ["top left", "top right", "bottom left", "bottom right"];

// The masks of an island with a pond and diagonal joins. Every case is in it.
const sample = ["08CCC400840", "8E7BFDC4294", "AFDEFFFD4A5", "2BFFFFF7961", "02333331210"];

interface Props {
  image: ImageBitmap;
  sheet: Sheet;
}

export function SheetPreview({ image, sheet }: Props) {
  const tile = sheet.tile ?? image;
  const scale = Math.min(1, tileSideMax / Math.max(tile.width, tile.height));
  const [width, height] = [Math.ceil(tile.width * scale), Math.ceil(tile.height * scale)];
  const drawMasks = (rows: number[][]) => (canvas: HTMLCanvasElement) => {
    const context = contextOf(canvas);
    for (const [y, row] of rows.entries()) {
      for (const [x, mask] of row.entries()) {
        const source = tileSource(sheet, mask);
        if (source) drawPart(context, image, source, { x: x * width, y: y * height, width, height });
      }
    }
  };
  const joined = sample.map((row) => [...row].map((digit) => Number.parseInt(digit, 16)));

  return (
    <div class="stack">
      <ul class="cases" aria-label="The 16 cases">
        {masks.map((mask) => (
          <li key={mask}>
            <Picture
              class="art-preview"
              label={describe(mask)}
              size={{ width, height }}
              draw={drawMasks([[mask]])}
            />
            <CornerKey mask={mask} />
          </li>
        ))}
      </ul>
      <Picture
        class="art-preview"
        label="The tiles joined"
        size={{ width: width * (joined[0]?.length ?? 0), height: height * joined.length }}
        draw={drawMasks(joined)}
      />
    </div>
  );
}

function describe(mask: number): string {
  return `Case ${mask}: ${cornerNames.filter((_, corner) => mask & (1 << corner)).join(", ") || "no corner"}`;
}

/** Shows which corners of the tile above it should hold the terrain. */
function CornerKey({ mask }: { mask: number }) {
  return (
    <svg class="corner-key" viewBox="0 0 16 16" aria-hidden="true">
      {cornerNames.map((name, corner) => (
        <rect
          key={name}
          class={mask & (1 << corner) ? "set" : undefined}
          x={corner & 1 ? 8.5 : 2.5}
          y={corner & 2 ? 6 : 0}
          width={5}
          height={5}
          rx={1}
        />
      ))}
    </svg>
  );
}
