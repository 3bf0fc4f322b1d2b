import { type EditInit, newObjectId, reference } from "@cotile/sdk";
import { type Point, type Rect, rectSpanning, type Size } from "@cotile/sdk/geometry";
import { Layer_Kind, Object_Shape, type Place } from "@cotile/sdk/messages";
import { removeEdit } from "../../editing/edits";
import { isOnMap } from "../../editing/scenery";
import type { Painter } from "../../render/painter";
import {
  type Drag,
  isClick,
  objectUnder,
  type Pointer,
  sceneryPixelAt,
  snappedPixel,
  type Tool,
  type ToolContext,
} from "../tool";

const newText = { text: "Text", color: "#ffffff", wrap: true };
const newTextBox = { width: 96, height: 20 };

/** Places the chosen sprite, tile, shape or text where the pointer lets go. */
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
    const start = sceneryPixelAt(this.context, pressed);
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
    if (choices.shape.value === Object_Shape.TEXT) return newTextBox;
    const picture = choices.placesTile.value
      ? session.map.tilePicture(choices.tile.value)
      : choices.sprite.value;
    const size = this.stretches ? session.outline.value?.tile : picture?.source;
    return size ?? { width: 0, height: 0 };
  }

  private boxAround(pointer: Pointer): Rect {
    const { width, height } = this.naturalSize;
    const { x, y } = sceneryPixelAt(this.context, pointer);
    const bottomLeft = snappedPixel(this.context, { x: x - width / 2, y: y + height / 2 }, pointer);
    return { x: bottomLeft.x, y: bottomLeft.y - height, width, height };
  }

  private boxFrom(start: Point, pointer: Pointer): Rect | undefined {
    const snap = (pixel: Point) => snappedPixel(this.context, pixel, pointer);
    const box = rectSpanning(snap(start), snap(sceneryPixelAt(this.context, pointer)));
    return box.width > 0 && box.height > 0 ? box : undefined;
  }

  private editFor(box: Rect, id = newObjectId()): EditInit {
    const { sceneryLayer, shape } = this.context.choices;
    const text = shape.value === Object_Shape.TEXT ? newText : undefined;
    const value = { ...box, id, layer: reference(sceneryLayer.value), look: this.look, text };
    return { action: { case: "place", value } };
  }

  private get look(): Place["look"] {
    const { sprite, shape, placesTile, tile } = this.context.choices;
    if (placesTile.value) return { case: "tile", value: tile.value };
    if (shape.value !== undefined) return { case: "shape", value: shape.value };
    return sprite.value ? { case: "sprite", value: reference(sprite.value) } : { case: undefined };
  }

  private place(box: Rect) {
    const { session, selection } = this.context;
    if (!this.look.case)
      return this.context.notify("This map has no sprite to place. Add one, or choose a shape.");
    if (!isOnMap(session, box)) return;
    const id = newObjectId();
    session.submit(this.editFor(box, id));
    // A shape means nothing until it has a name or a class, so the inspector opens on it.
    if (this.look.case === "shape") selection.selectObjects([id]);
  }
}
