import type { Rect } from "@cotile/sdk/geometry";
import type { Sheet } from "@cotile/sdk/messages";
import { useCallback } from "preact/hooks";
import type { MapQueries } from "../../engine/map_queries";
import { type Context, contextOf } from "../../render/canvas";
import { drawPart } from "../../render/swatches";
import { Picture } from "../controls/picture";
import { ShapeKey } from "./shape_key";

const tileSideMax = 64;
const cornerMasks = Array.from({ length: 16 }, (_, mask) => mask);
const cornerNames = ["top left", "top right", "bottom left", "bottom right"];

interface Props {
  image: ImageBitmap;
  sheet: Sheet;
}

export function ScenePreview({ map, label, ...props }: Props & { map: MapQueries; label?: string }) {
  const { masks, size } = map.sampleScene(props.sheet.kind);
  return <Tiles {...props} label={label} masks={masks} columns={size?.width ?? 1} />;
}

/** Each tile of a corner sheet, over a key to the corners that it should cover. */
export function CornerCases(props: Props) {
  return (
    <ul class="cases" aria-label="The 16 cases">
      {cornerMasks.map((mask) => (
        <li key={mask}>
          <Tiles {...props} label={describe(mask)} masks={[mask]} columns={1} />
          <ShapeKey kind={props.sheet.kind} mask={mask} />
        </li>
      ))}
    </ul>
  );
}

function Tiles({
  image,
  sheet,
  label,
  masks,
  columns,
}: Props & { label?: string; masks: number[]; columns: number }) {
  const tile = sheet.tile ?? image;
  const scale = Math.min(1, tileSideMax / Math.max(tile.width, tile.height));
  const [width, height] = [Math.ceil(tile.width * scale), Math.ceil(tile.height * scale)];
  const draw = useCallback(
    (canvas: HTMLCanvasElement) => {
      for (const [index, mask] of masks.entries()) {
        const target = {
          x: (index % columns) * width,
          y: Math.floor(index / columns) * height,
          width,
          height,
        };
        drawTile(contextOf(canvas), { image, sheet }, mask, target);
      }
    },
    [image, sheet],
  );
  const size = { width: columns * width, height: (masks.length / columns) * height };
  return <Picture class="art-preview" label={label} size={size} draw={draw} />;
}

function drawTile(context: Context, { image, sheet }: Props, mask: number, target: Rect) {
  const tile = sheet.tiles.find((candidate) => candidate.mask === mask);
  if (!tile || !sheet.tile) return;
  const { width, height } = sheet.tile;
  if (tile.quarters.length === 0)
    return drawPart(context, image, { x: tile.x, y: tile.y, width, height }, target);
  for (const [index, { x, y }] of tile.quarters.entries())
    drawPart(context, image, quarterOf({ x, y, width, height }, index), quarterOf(target, index));
}

function quarterOf({ x, y, width, height }: Rect, index: number): Rect {
  const [left, top] = [width >> 1, height >> 1];
  return {
    ...(index & 1 ? { x: x + left, width: width - left } : { x, width: left }),
    ...(index & 2 ? { y: y + top, height: height - top } : { y, height: top }),
  };
}

function describe(mask: number): string {
  return `Case ${mask}: ${cornerNames.filter((_, corner) => mask & (1 << corner)).join(", ") || "no corner"}`;
}
