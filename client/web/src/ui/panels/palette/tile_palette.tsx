import {
  cellsBetween,
  clamp,
  emptyRect,
  enclosing,
  grown,
  moved,
  type Point,
  plus,
  pointsIn,
  type Rect,
  scaled,
} from "@cotile/sdk/geometry";
import type { Tileset } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { blockOf, numberOf, skippedTile } from "../../../editing/tile_block";
import type { Editor } from "../../../editor/editor";
import { arrows } from "../../../editor/keys";
import type { MapSession } from "../../../engine/session";
import { Art } from "../../../render/art";
import { contextOf, observeSize, resetCanvas } from "../../../render/canvas";
import { colours } from "../../../render/painter";
import { drawFitted } from "../../../render/swatches";

const collectionColumns = 4;
/** In CSS pixels. A tileset that is too wide for such slots scrolls. */
const slotSideMin = 24;
const slotSideMax = 56;

/** A tileset's tiles in rows, as in its image. */
class Slots {
  readonly columns: number;
  readonly rows: number;
  readonly side: number;
  private readonly count: number;

  constructor(
    private readonly tileset: Tileset,
    room: number,
  ) {
    this.columns = tileset.image ? tileset.columns : collectionColumns;
    this.count = tileset.image ? tileset.count : tileset.pictures.length;
    this.rows = Math.ceil(this.count / this.columns);
    this.side = clamp(Math.floor(room / this.columns), slotSideMin, slotSideMax);
  }

  tileAt({ x, y }: Point): number | undefined {
    const index = y * this.columns + x;
    if (x < 0 || x >= this.columns || y < 0 || index >= this.count) return undefined;
    return this.tileset.first + (this.tileset.pictures[index]?.index ?? index);
  }
}

const restMs = 300;

interface Props {
  session: MapSession;
  editor: Editor;
  tileset: Tileset;
}

/** A click chooses a tile, and a drag a block of them. Only the part that is scrolled to is drawn. */
export function TilePalette({ session, editor, tileset }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const anchor = useRef<Point>({ x: 0, y: 0 });
  const lastPress = useRef<PointerEvent | undefined>(undefined);
  const scrolls = useRef<boolean | undefined>(undefined);
  const view = useSignal<Rect>(emptyRect);
  const slots = new Slots(tileset, view.value.width);
  const chosen = editor.choices.holdsTiles.value ? editor.choices.stamp.value.tiles : [];
  Art.of(session).version.value; // Reading it draws the palette again when an image has loaded.

  function measure() {
    if (!scroller.current) return;
    const { scrollLeft: x, scrollTop: y, clientWidth: width, clientHeight: height } = scroller.current;
    view.value = { x, y, width, height };
  }
  useLayoutEffect(() => observeSize(scroller.current as Element, measure), []);
  useLayoutEffect(() => {
    if (canvas.current)
      draw(
        canvas.current,
        session,
        slots,
        view.value,
        new Set(chosen.map((tile) => session.map.currentNumberOf(numberOf(tile)))),
      );
  });

  function take(from: Point, to: Point) {
    if (!slots.tileAt(from) || !slots.tileAt(to)) return;
    const area = cellsBetween(from, to);
    anchor.current = from;
    editor.chooseStamp(blockOf(area, (x, y) => slots.tileAt(plus(area, { x, y })) ?? skippedTile));
  }

  function onPointer(event: PointerEvent) {
    const { type, button, pointerId, offsetX, offsetY } = event;
    const pressed = type === "pointerdown" && button === 0;
    if (pressed) {
      canvas.current?.setPointerCapture(pointerId);
      lastPress.current = event;
      scrolls.current = undefined;
    }
    if (!canvas.current?.hasPointerCapture(pointerId)) return;
    const { x, y } = plus(view.value, { x: offsetX, y: offsetY });
    const slot = { x: Math.floor(x / slots.side), y: Math.floor(y / slots.side) };
    take(pressed ? slot : anchor.current, slot);
  }

  // A finger scrolls the palette, unless it rests first. A pen always drags over tiles.
  function onTouchMove(event: TouchEvent) {
    const { pointerType = "", timeStamp = 0 } = lastPress.current ?? {};
    scrolls.current ??= pointerType !== "pen" && event.timeStamp - timeStamp < restMs;
    if (!scrolls.current) event.preventDefault();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = arrows[event.key];
    if (!step) return;
    event.preventDefault();
    const slot = plus(anchor.current, step);
    take(slot, slot);
    const { x, y } = anchor.current;
    const { width, height } = view.value;
    scroller.current?.scrollTo((x + 0.5) * slots.side - width / 2, (y + 0.5) * slots.side - height / 2);
  }

  return (
    <div ref={scroller} class="tile-palette" onScroll={measure}>
      <div style={{ width: `${slots.columns * slots.side}px`, height: `${slots.rows * slots.side}px` }}>
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label={`Tiles of ${tileset.name}`}
          onPointerDown={onPointer}
          onPointerMove={onPointer}
          onTouchMove={onTouchMove}
          onKeyDown={onKeyDown}
        />
      </div>
    </div>
  );
}

function draw(canvas: HTMLCanvasElement, session: MapSession, slots: Slots, view: Rect, chosen: Set<number>) {
  const context = contextOf(canvas);
  const size = { width: Math.min(view.width, slots.columns * slots.side), height: view.height };
  Object.assign(canvas.style, { width: `${size.width}px`, height: `${size.height}px` });
  resetCanvas(context, size, devicePixelRatio);
  context.strokeStyle = colours.selection;
  context.lineWidth = 2 * devicePixelRatio;

  for (const slot of pointsIn(enclosing(scaled(view, 1 / slots.side)))) {
    const tile = slots.tileAt(slot);
    const picture = tile && session.map.tilePicture(tile);
    const image = picture && Art.of(session).image(picture.image);
    if (!image) continue;
    const onPage = moved(scaled({ ...slot, width: 1, height: 1 }, slots.side), -view.x, -view.y);
    const area = scaled(onPage, devicePixelRatio);
    drawFitted(context, image, picture.source, area);
    const { x, y, width, height } = grown(area, -devicePixelRatio);
    if (chosen.has(tile)) context.strokeRect(x, y, width, height);
  }
}
