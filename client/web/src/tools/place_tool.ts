import { type EditInit, newObjectId, reference } from "@cotile/sdk";
import { minus, type Point, type Rect, rectSpanning, type Size } from "@cotile/sdk/geometry";
import { Layer_Kind, Object_Shape } from "@cotile/sdk/messages";
import { removeEdit } from "../editing/edits";
import { isOnMap } from "../editing/scenery";
import type { Painter } from "../render/painter";
import {
  type Drag,
  isClick,
  objectUnder,
  type Pointer,
  snappedPixel,
  type Tool,
  type ToolContext,
} from "./tool";

/** Places the chosen sprite or plain shape where the pointer lets go. */
export class PlaceTool implements Tool {
  readonly layerKind = Layer_Kind.SCENERY;
  readonly writes = true;

  constructor(private readonly context: ToolContext) {}

  get hint(): string {
    if (this.stretches) return "Drag to draw the shape. Right-click removes scenery.";
    return "Click to place. Right-click removes scenery.";
  }

  press(pressed: Pointer): Drag | undefined {
    if (pressed.erases) {
      const object = objectUnder(this.context, pressed.screen);
      if (object) this.context.session.submit(removeEdit(object));
      return undefined;
    }
    const start = this.pixelAt(pressed);
    const boxAt = (pointer: Pointer) => {
      const stretched = this.stretches && !isClick(pressed, pointer);
      return (stretched && this.boxFrom(start, pointer)) || this.boxAround(pointer);
    };
    return {
      finish: (pointer) => this.place(boxAt(pointer)),
      preview: (painter, pointer) => this.show(painter, boxAt(pointer)),
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const box = this.boxAround(pointer);
    if (isOnMap(this.context.session, box)) this.show(painter, box);
  }

  private show(painter: Painter, box: Rect) {
    // There is none inside another member's lock.
    for (const object of this.context.session.map.preview(this.editFor(box)).placed) painter.ghost(object);
  }

  private get stretches(): boolean {
    const shape = this.context.choices.shape.value;
    return shape !== undefined && shape !== Object_Shape.POINT;
  }

  private get naturalSize(): Size {
    const { choices, session } = this.context;
    const size = this.stretches ? session.outline.value?.tile : choices.sprite.value?.source;
    return size ?? { width: 0, height: 0 };
  }

  private pixelAt({ screen }: Pointer): Point {
    const { camera, session, choices } = this.context;
    return minus(camera.toPixel(screen), session.map.offsetOf(choices.sceneryLayer.value?.id));
  }

  private boxAround(pointer: Pointer): Rect {
    const { width, height } = this.naturalSize;
    const { x, y } = this.pixelAt(pointer);
    const bottomLeft = snappedPixel(this.context, { x: x - width / 2, y: y + height / 2 }, pointer);
    return { x: bottomLeft.x, y: bottomLeft.y - height, width, height };
  }

  private boxFrom(start: Point, pointer: Pointer): Rect | undefined {
    const snap = (pixel: Point) => snappedPixel(this.context, pixel, pointer);
    const box = rectSpanning(snap(start), snap(this.pixelAt(pointer)));
    return box.width > 0 && box.height > 0 ? box : undefined;
  }

  private editFor(box: Rect): EditInit {
    const { sprite, shape, sceneryLayer } = this.context.choices;
    const look = sprite.value
      ? ({ case: "sprite", value: reference(sprite.value) } as const)
      : ({ case: "shape", value: shape.value ?? Object_Shape.POINT } as const);
    const value = { ...box, id: newObjectId(), layer: reference(sceneryLayer.value), look };
    return { action: { case: "place", value } };
  }

  private place(box: Rect) {
    const { session, choices } = this.context;
    if (!choices.sprite.value && choices.shape.value === undefined) {
      this.context.notify("This map has no sprite to place. Add one, or choose a shape.");
    } else if (isOnMap(session, box)) {
      session.submit(this.editFor(box));
    }
  }
}
