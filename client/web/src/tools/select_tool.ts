import type { Point } from "../engine/geometry";
import type { MapObject } from "../engine/session";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import { Gesture } from "./gesture";
import { colours, type Painter } from "./painter";
import { distance, minus, plus, rectSpanning, same } from "./points";
import { bottomLeftOf, moveEdits, objectUnder, offsetWithinMap, snappedPixel } from "./scenery";
import { clickSlackPixels, type Drag, type Pointer, type Tool } from "./tool";

// Each step of a move is an edit for every object, so a crowd moves as outlines until it is let go.
const liveObjectsMax = 32;

/** Selects and moves scenery. */
export class SelectTool implements Tool {
  readonly layerKind = Layer_Kind.SCENERY;
  readonly hint =
    "Click or drag round scenery to select it; Shift adds. Drag or use the arrow keys to move it.";

  constructor(private readonly editor: Editor) {}

  get cursor(): string {
    const pointer = this.editor.pointer.value;
    return pointer && objectUnder(this.editor, pointer.screen) ? "move" : "default";
  }

  press(pointer: Pointer): Drag | undefined {
    const { selection } = this.editor;
    const object = objectUnder(this.editor, pointer.screen);
    if (!object) return this.marquee(pointer);
    if (pointer.shift) {
      selection.toggle(object.id);
      return undefined;
    }
    if (!selection.has(object.id)) selection.selectObjects([object.id]);
    return new Move(this.editor, object, pointer);
  }

  preview(painter: Painter, { screen }: Pointer) {
    const object = objectUnder(this.editor, screen);
    if (object && !this.editor.selection.has(object.id)) painter.frame(object, colours.hover);
  }

  private marquee(pressed: Pointer): Drag {
    const { camera, session, selection } = this.editor;
    const start = camera.toPixel(pressed.screen);
    const pixelsTo = ({ screen }: Pointer) => rectSpanning(start, camera.toPixel(screen));
    const caught = (pointer: Pointer) =>
      distance(pressed.screen, pointer.screen) > clickSlackPixels
        ? session.map.objectsIn(pixelsTo(pointer))
        : [];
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
    private readonly editor: Editor,
    private readonly grabbed: MapObject,
    private readonly pressed: Pointer,
  ) {
    this.objects = editor.selection.objects.value;
    this.start = editor.camera.toPixel(pressed.screen);
    this.gesture = new Gesture(editor.session);
  }

  move(pointer: Pointer) {
    if (!this.offset && distance(this.pressed.screen, pointer.screen) <= clickSlackPixels) return;
    const { camera, session } = this.editor;
    const anchor = bottomLeftOf(this.grabbed);
    const wanted = plus(anchor, minus(camera.toPixel(pointer.screen), this.start));
    this.offset = offsetWithinMap(
      session,
      this.objects,
      minus(snappedPixel(this.editor, wanted, pointer), anchor),
    );
    if (this.objects.length <= liveObjectsMax) this.send(this.offset);
  }

  finish() {
    if (this.offset) this.send(this.offset);
    else this.editor.selection.selectObjects([this.grabbed.id]);
    this.gesture.end();
  }

  cancel() {
    this.send({ x: 0, y: 0 });
    this.gesture.end();
  }

  preview(painter: Painter) {
    if (!this.offset || same(this.offset, this.sent)) return;
    for (const object of this.objects)
      painter.frame({ ...object, ...plus(object, this.offset) }, colours.hover);
  }

  private send(offset: Point) {
    if (same(offset, this.sent)) return;
    this.sent = offset;
    // A teammate may have removed one meanwhile.
    const remaining = this.objects.filter((object) => this.editor.session.map.object(object.id));
    this.gesture.add(moveEdits(remaining, offset));
  }
}
