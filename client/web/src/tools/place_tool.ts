import type { Point, Rect, Size } from "../engine/geometry";
import { newObjectId } from "../engine/session";
import { Layer_Kind, Object_Shape } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import { placeEdit, reference, removeEdit } from "./edits";
import type { Figure, Painter } from "./painter";
import { distance, minus, rectSpanning } from "./points";
import { isOnMap, objectUnder, snappedPixel } from "./scenery";
import { clickSlackPixels, type Drag, type Pointer, type Tool } from "./tool";

/** Places the sprite or the plain shape in hand, where the pointer lets go. */
export class PlaceTool implements Tool {
  readonly layerKind = Layer_Kind.SCENERY;
  readonly writes = true;
  readonly cursor = "crosshair";

  constructor(private readonly editor: Editor) {}

  get hint(): string {
    if (this.stretches) return "Drag to draw the shape. Right-click removes scenery.";
    return "Click to place. Right-click removes scenery.";
  }

  press(pressed: Pointer): Drag | undefined {
    if (pressed.erases) {
      const object = objectUnder(this.editor, pressed.screen);
      if (object) this.editor.session.submit(removeEdit(object));
      return undefined;
    }
    const start = this.pixelAt(pressed);
    const figureAt = (pointer: Pointer) => {
      const stretched = this.stretches && distance(pressed.screen, pointer.screen) > clickSlackPixels;
      return this.figure((stretched && this.boxFrom(start, pointer)) || this.boxAround(pointer));
    };
    return {
      finish: (pointer) => this.place(figureAt(pointer)),
      preview: (painter, pointer) => this.show(painter, figureAt(pointer)),
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const figure = this.figure(this.boxAround(pointer));
    if (isOnMap(this.editor.session, figure)) this.show(painter, figure);
  }

  private show(painter: Painter, figure: Figure) {
    const { session, sceneryLayer } = this.editor;
    if (!session.map.isLocked({ ...figure, layer: sceneryLayer.value?.id })) painter.ghost(figure);
  }

  private get stretches(): boolean {
    const shape = this.editor.shape.value;
    return shape !== undefined && shape !== Object_Shape.POINT;
  }

  private get naturalSize(): Size {
    const { sprite, session } = this.editor;
    const size = this.stretches ? session.outline.value?.tile : sprite.value?.source;
    return size ?? { width: 0, height: 0 };
  }

  private pixelAt({ screen }: Pointer): Point {
    const { camera, session, sceneryLayer } = this.editor;
    return minus(camera.toPixel(screen), session.map.offsetOf(sceneryLayer.value?.id));
  }

  private boxAround(pointer: Pointer): Rect {
    const { width, height } = this.naturalSize;
    const centre = this.pixelAt(pointer);
    const bottomLeft = snappedPixel(
      this.editor,
      { x: centre.x - width / 2, y: centre.y + height / 2 },
      pointer,
    );
    return { x: bottomLeft.x, y: bottomLeft.y - height, width, height };
  }

  private boxFrom(start: Point, pointer: Pointer): Rect | undefined {
    const end = this.pixelAt(pointer);
    const box = rectSpanning(
      snappedPixel(this.editor, start, pointer),
      snappedPixel(this.editor, end, pointer),
    );
    return box.width > 0 && box.height > 0 ? box : undefined;
  }

  private figure(box: Rect): Figure {
    const { sprite, shape, sceneryLayer } = this.editor;
    return {
      ...box,
      layer: sceneryLayer.value?.id,
      sprite: sprite.value?.id ?? 0,
      shape: shape.value ?? Object_Shape.POINT,
    };
  }

  private place({ sprite, shape, ...box }: Figure) {
    const { session, sceneryLayer, host } = this.editor;
    if (!sprite && this.editor.shape.value === undefined) {
      host.notify("This map has no sprite to place. Add one, or choose a shape.");
    } else if (isOnMap(session, box)) {
      session.submit(
        placeEdit({
          ...box,
          id: newObjectId(),
          layer: reference(sceneryLayer.value),
          look: sprite
            ? { case: "sprite", value: reference({ id: sprite }) }
            : { case: "shape", value: shape },
        }),
      );
    }
  }
}
