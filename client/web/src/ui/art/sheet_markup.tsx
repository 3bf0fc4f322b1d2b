// For art in no known layout: the artist paints onto each tile where it has the terrain.

import { contains, containsPoint, type Point, type Size } from "@cotile/sdk/geometry";
import { Sheet_Kind, SheetSource_Layout } from "@cotile/sdk/messages";
import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { counted } from "../words";
import { covers, ShapeKey, slots } from "./shape_key";
import { SheetImage } from "./sheet_image";
import type { Cut } from "./sheet_reading";

/** A tile's top left in the image, and the bits that have been painted on it. */
export interface Mark extends Point {
  readonly bits: number;
}

export interface Markup {
  readonly kind: Sheet_Kind;
  /** The masks that this kind has. */
  readonly shapes: readonly number[];
  readonly tile: Size;
  readonly margin: number;
  readonly spacing: number;
  readonly marks: Signal<readonly Mark[]>;
}

export const markupKinds = [
  [Sheet_Kind.CORNER, "Corners, as for land"],
  [Sheet_Kind.BLOB, "Sides and corners, as for walls"],
  [Sheet_Kind.EDGE, "Sides, as for roads"],
] as const;

const shownTilePixels = 48;

/** A blob's corner counts only with both sides, so the mask is the largest shape within the painted bits. */
function maskOf({ bits }: Mark, shapes: readonly number[]): number {
  return Math.max(0, ...shapes.filter((shape) => (bits & shape) === shape));
}

export function markedCut({ kind, shapes, tile, marks }: Markup): Cut {
  const tiles = marks.value.map((mark) => ({ x: mark.x, y: mark.y, mask: maskOf(mark, shapes), weight: 1 }));
  return { layout: SheetSource_Layout.LISTED, listed: { kind, tile, tiles } };
}

export function MarkupEditor({ image, markup }: { image: ImageBitmap; markup: Markup }) {
  const { kind, shapes, tile, margin, spacing, marks } = markup;
  const [across, down] = [tile.width + spacing, tile.height + spacing];
  const adds = useRef(true);

  /** A press decides whether the drag adds marks or takes them away. */
  function paint(pixel: Point, isPress: boolean) {
    const x = margin + Math.floor((pixel.x - margin) / across) * across;
    const y = margin + Math.floor((pixel.y - margin) / down) * down;
    const within = { x: (pixel.x - x) / tile.width, y: (pixel.y - y) / tile.height };
    const slot = slots[kind].find((slot) => containsPoint(slot, within));
    if (!slot || !contains({ x: 0, y: 0, width: image.width, height: image.height }, { x, y, ...tile }))
      return;

    const present = marks.value.find((mark) => mark.x === x && mark.y === y);
    if (isPress) adds.current = !present || !covers(present.bits, slot);
    const bits = adds.current ? (present?.bits ?? 0) | slot.bit : (present?.bits ?? 0) & ~slot.bit;
    // A cell's tile without sides is the lone one. Its middle takes the tile out.
    const stays = adds.current || (kind === Sheet_Kind.CORNER ? bits !== 0 : present && slot.bit !== 0);
    marks.value = [...marks.value.filter((mark) => mark !== present), ...(stays ? [{ x, y, bits }] : [])];
  }

  const marked = new Set(marks.value.map((mark) => maskOf(mark, shapes)));
  const missing = shapes.filter((shape) => !marked.has(shape));
  return (
    <>
      <SheetImage
        image={image}
        label="The image to mark up"
        zoom={shownTilePixels / tile.width}
        onPress={(pixel) => paint(pixel, true)}
        onDrag={(pixel) => paint(pixel, false)}
      >
        <pattern
          id="tile-grid"
          x={margin}
          y={margin}
          width={across}
          height={down}
          patternUnits="userSpaceOnUse"
        >
          <rect
            class="tile-border"
            width={tile.width}
            height={tile.height}
            stroke-width={tile.width / shownTilePixels}
          />
        </pattern>
        <rect width="100%" height="100%" fill="url(#tile-grid)" />
        {marks.value.map(({ x, y, bits }) => (
          <g
            key={`${x},${y}`}
            class="marks"
            transform={`translate(${x} ${y}) scale(${tile.width} ${tile.height})`}
          >
            {slots[kind]
              .filter((slot) => covers(bits, slot))
              .map(({ bit, ...rect }) => (
                <rect key={bit} {...rect} />
              ))}
          </g>
        ))}
      </SheetImage>
      <p class="muted">
        Paint where each tile has the terrain.{" "}
        {missing.length > 0
          ? `${counted(missing.length, "shape")} missing. The likest tiles stand in, which may leave seams:`
          : "Every shape has a tile."}
      </p>
      <ul class="missing-shapes" aria-label="Missing shapes">
        {missing.map((mask) => (
          <li key={mask}>
            <ShapeKey kind={kind} mask={mask} />
          </li>
        ))}
      </ul>
    </>
  );
}
