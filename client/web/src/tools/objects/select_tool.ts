import { minus, type Point, plus, rectSpanning, samePoint } from "@cotile/sdk/geometry";
import { Layer_Kind, type MapObject } from "@cotile/sdk/messages";
import { Gesture } from "../../editing/gesture";
import { moveEdits, offsetWithinMap } from "../../editing/scenery";
import { colours, type Painter } from "../../render/painter";
import {
  type Drag,
  isClick,
  objectUnder,
  type Pointer,
  snappedPixel,
  type Tool,
  type ToolContext,
} from "../tool";
import { dragHandle, handleUnder, removePoint } from "./path_handles";

// Each step of a move is an edit for every object, so more than this many move as outlines until they are let go.
const liveObjectsMax = 32;

const doubleTapMs = 350;

/** Selects and moves scenery. */
export class SelectTool implements Tool {
  readonly layerKind = Layer_Kind.SCENERY;

  constructor(private readonly context: ToolContext) {}

  get hint(): string {
    if (this.context.selection.path.value)
      return "Drag a point to move it, or the middle of an edge to add one. Right-click removes a point.";
    return "Click or drag round scenery to select it; Shift adds. Drag or use the arrow keys to move it.";
  }

  private lastTap: { pointer: Pointer; timeMs: number } | undefined;

  cursor({ screen }: Pointer): string {
    if (handleUnder(this.context, screen)) return "crosshair";
    return objectUnder(this.context, screen) ? "move" : "default";
  }

  press(pointer: Pointer): Drag | undefined {
    const { selection } = this.context;
    const handle = handleUnder(this.context, pointer.screen);
    // A pen may have no right button, so a double tap removes a point too.
    const isSecondTap =
      !!this.lastTap &&
      isClick(this.lastTap.pointer, pointer) &&
      performance.now() - this.lastTap.timeMs < doubleTapMs;
    this.lastTap = handle && !isSecondTap ? { pointer, timeMs: performance.now() } : undefined;
    if (handle && !pointer.erases && !isSecondTap) return dragHandle(this.context, handle, pointer);
    if (handle) return void removePoint(this.context, handle);
    const object = objectUnder(this.context, pointer.screen);
    if (!object) return this.marquee(pointer);
    if (pointer.shift) {
      selection.toggle(object.id);
      return undefined;
    }
    if (!selection.has(object.id)) selection.selectObjects([object.id]);
    return new Move(this.context, object, pointer);
  }

  preview(painter: Painter, { screen }: Pointer) {
    const object = objectUnder(this.context, screen);
    if (object && !this.context.selection.has(object.id)) painter.frame(object, colours.hover);
  }

  private marquee(pressed: Pointer): Drag {
    const { camera, session, selection } = this.context;
    const start = camera.toPixel(pressed.screen);
    const pixelsTo = ({ screen }: Pointer) => rectSpanning(start, camera.toPixel(screen));
    const caught = (pointer: Pointer) =>
      !isClick(pressed, pointer) ? session.map.objectsIn(pixelsTo(pointer)) : [];
    if (!pressed.shift) selection.clear();
    return {
      finish: (pointer) => {
        selection.selectObjects([...selection.objects.value, ...caught(pointer)].map((object) => object.id));
      },
      preview: (painter, pointer) => {
        for (const object of caught(pointer)) painter.frame(object, colours.hover);
        painter.frame(pixelsTo(pointer), colours.selection, colours.selectionWash);
      },
    };
  }
}

class Move implements Drag {
  readonly cursor = "move";
  /** As they were at the press. */
  private readonly objects: readonly MapObject[];
  private readonly start: Point;
  private readonly gesture: Gesture;
  private offset: Point | undefined;
  private sent: Point = { x: 0, y: 0 };

  constructor(
    private readonly context: ToolContext,
    private readonly grabbed: MapObject,
    private readonly pressed: Pointer,
  ) {
    this.objects = context.selection.objects.value;
    this.start = context.camera.toPixel(pressed.screen);
    this.gesture = new Gesture(context.session);
  }

  move(pointer: Pointer) {
    if (!this.offset && isClick(this.pressed, pointer)) return;
    const { camera, session } = this.context;
    // Scenery stands on its bottom edge, so that is what snaps.
    const anchor = { x: this.grabbed.x, y: this.grabbed.y + this.grabbed.height };
    const wanted = plus(anchor, minus(camera.toPixel(pointer.screen), this.start));
    const snapped = snappedPixel(this.context, wanted, pointer);
    this.offset = offsetWithinMap(session, this.objects, minus(snapped, anchor));
    if (this.objects.length <= liveObjectsMax) this.send(this.offset);
  }

  finish() {
    if (this.offset) this.send(this.offset);
    else this.context.selection.selectObjects([this.grabbed.id]);
    this.gesture.end();
  }

  cancel() {
    this.send({ x: 0, y: 0 });
    this.gesture.end();
  }

  preview(painter: Painter) {
    if (!this.offset || samePoint(this.offset, this.sent)) return;
    for (const object of this.objects)
      painter.frame({ ...object, ...plus(object, this.offset) }, colours.hover);
  }

  private send(offset: Point) {
    if (samePoint(offset, this.sent)) return;
    this.sent = offset;
    // A teammate may have removed one meanwhile.
    const remaining = this.objects.filter((object) => this.context.session.map.object(object.id));
    this.gesture.add(moveEdits(remaining, offset));
  }
}
