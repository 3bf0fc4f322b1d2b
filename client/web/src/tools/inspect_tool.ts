import type { Point } from "@cotile/sdk/geometry";
import { Layer_Kind, type MapObject } from "@cotile/sdk/messages";
import { signal } from "@preact/signals";
import { colours, type Painter } from "../render/painter";
import { cellUnder } from "./cell_drag";
import { objectUnder, type Pointer, type Tool, type ToolContext } from "./tool";

/** A corner, and the topmost object over it. */
export interface Inspected {
  readonly corner: Point;
  readonly object: MapObject | undefined;
}

/** Chooses the spot whose past the page shows. */
export class InspectTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly onlyReads = true;
  readonly cursor = () => "help";
  readonly hint = "Click a spot to see who last changed it, and when.";
  readonly inspected = signal<Inspected | undefined>(undefined);

  constructor(private readonly context: ToolContext) {}

  press({ screen }: Pointer): undefined {
    this.context.highlight.clear();
    this.inspected.value = this.find(screen);
  }

  preview(painter: Painter, { screen }: Pointer) {
    mark(painter, this.find(screen), colours.hover);
  }

  forget() {
    if (!this.inspected.peek()) return;
    this.inspected.value = undefined;
    this.context.highlight.clear();
  }

  draw(painter: Painter) {
    mark(painter, this.inspected.value, colours.selection);
  }

  private find(screen: Point): Inspected | undefined {
    if (!cellUnder(this.context, screen)) return undefined;
    const { camera, choices } = this.context;
    // A tile is blamed at its cell's top left corner.
    const corner = choices.takesTerrain.value ? camera.cornerAt(screen) : camera.cellAt(screen);
    return { corner, object: objectUnder(this.context, screen) };
  }
}

function mark(painter: Painter, found: Inspected | undefined, colour: string) {
  if (!found) return;
  const { corner, object } = found;
  if (object) painter.frame(object, colour);
  else if (painter.session.outline.value?.stagger) painter.cells({ ...corner, width: 1, height: 1 }, colour);
  else painter.cells({ x: corner.x - 0.5, y: corner.y - 0.5, width: 1, height: 1 }, colour);
}
