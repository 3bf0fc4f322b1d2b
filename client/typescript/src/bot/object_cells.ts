// Which cells an object counts as lying on. A chunk replaces the objects that overlap it, so this must agree with the server.

import {
  boundingBox,
  emptyRect,
  enclosing,
  type Point,
  type Rect,
  rectBetween,
  type Size,
  verticesOf,
} from "../geometry.js";
import type { MapObject, Outline, Stagger } from "../messages.js";

export function cellsUnder(object: MapObject, outline: Outline): Rect {
  const { stagger, isometricOrigin } = outline;
  const tile = outline.tile ?? emptyRect;
  const pixels = pixelsUnder(object);
  if (stagger) {
    const { x, y, width, height } = divided(pixels, pitchOf(stagger, tile));
    return { x: x - 1, y: y - 1, width: width + 1, height: height + 1 };
  }
  if (!isometricOrigin) return divided(pixels, tile);
  const onGrid = verticesOf(pixels).map(({ x, y }) => {
    const across = (x - isometricOrigin.x) / tile.width;
    const down = (y - isometricOrigin.y) / tile.height;
    return { x: down + across, y: down - across };
  });
  return enclosing(boundingBox(onGrid));
}

function pixelsUnder(object: MapObject): Rect {
  const { x, y, width, height, rotation } = object;
  // Right angles are exact, so that rounding never adds a pixel to them.
  const degrees = Math.abs(rotation % 180);
  const cosine = degrees === 90 ? 0 : Math.abs(Math.cos(radians(degrees)));
  const sine = Math.sin(radians(degrees));
  const reach = object.flipDiagonal && width !== height ? 2 * Math.max(width, height) : 0;
  const growX = (width * cosine + height * sine - width) / 2 + reach;
  const growY = (width * sine + height * cosine - height) / 2 + reach;

  const points = [
    { x: x - growX, y: y - growY },
    { x: x + width + growX, y: y + height + growY },
    ...object.points.map((point) => onMap(object, point)),
  ];
  const box = enclosing(boundingBox(points));
  return { ...box, width: Math.max(box.width, 1), height: Math.max(box.height, 1) };
}

function onMap({ x, y, width, height, rotation }: MapObject, point: Point): Point {
  const [cosine, sine] = [Math.cos(radians(rotation)), Math.sin(radians(rotation))];
  const [right, down] = [point.x - width / 2, point.y - height / 2];
  return {
    x: x + width / 2 + right * cosine - down * sine,
    y: y + height / 2 + right * sine + down * cosine,
  };
}

/** How far apart the rows and columns of a staggered map are. */
function pitchOf({ columns, side }: Stagger, tile: Size): Size {
  const even = (length: number) => Math.max(length - (length % 2), 2);
  const overlapping = (length: number) => Math.floor((length + Math.min(Math.max(side, 0), length)) / 2);
  const [width, height] = [even(tile.width), even(tile.height)];
  return columns ? { width: overlapping(width), height } : { width, height: overlapping(height) };
}

function divided({ x, y, width, height }: Rect, cell: Size): Rect {
  const { floor, ceil } = Math;
  return rectBetween(
    floor(x / cell.width),
    floor(y / cell.height),
    ceil((x + width) / cell.width),
    ceil((y + height) / cell.height),
  );
}

function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}
