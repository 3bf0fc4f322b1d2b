import { signal } from "@preact/signals";
import type { Point } from "../engine/geometry";
import type { MapObject } from "../engine/session";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import { colours, type Painter } from "./painter";
import { holds } from "./points";
import { objectUnder } from "./scenery";
import type { Pointer, Tool } from "./tool";

/** A corner, and the topmost object over it. */
export interface Inspected {
  readonly corner: Point;
  readonly object: MapObject | undefined;
}

/** Chooses the spot whose past the page shows. */
export class InspectTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly onlyReads = true;
  readonly cursor = "help";
  readonly hint = "Click a spot to see who last changed it, and when.";
  readonly inspected = signal<Inspected | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  press({ screen }: Pointer): undefined {
    this.editor.highlight.clear();
    this.inspected.value = this.find(screen);
  }

  preview(painter: Painter, { screen }: Pointer) {
    mark(painter, this.find(screen), colours.hover);
  }

  forget() {
    if (!this.inspected.peek()) return;
    this.inspected.value = undefined;
    this.editor.highlight.clear();
  }

  draw(painter: Painter) {
    mark(painter, this.inspected.value, colours.selection);
  }

  private find(screen: Point): Inspected | undefined {
    const { session, camera } = this.editor;
    const bounds = session.outline.value?.bounds;
    if (!bounds || !holds(bounds, camera.cellAt(screen))) return undefined;
    return { corner: camera.cornerAt(screen), object: objectUnder(this.editor, screen) };
  }
}

function mark(painter: Painter, found: Inspected | undefined, colour: string) {
  if (!found) return;
  const { corner, object } = found;
  if (object) painter.frame(object, colour);
  else painter.cells({ x: corner.x - 0.5, y: corner.y - 0.5, width: 1, height: 1 }, colour);
}
