import { type EditInit, newObjectId, reference } from "@cotile/sdk";
import type { Point } from "@cotile/sdk/geometry";
import { Layer_Kind, Stroke_Shape } from "@cotile/sdk/messages";
import { Gesture } from "../editing/gesture";
import { stepsBetween } from "../editing/tile_block";
import { colours, type Painter } from "../render/painter";
import type { Drag, Pointer, Tool, ToolContext } from "./tool";

export class ScatterTool implements Tool {
  readonly writes = true;
  /** It stays the same until a drag ends, so that the preview shows what a press will lay. */
  private seed = newObjectId();

  constructor(private readonly context: ToolContext) {}

  get layerKind(): Layer_Kind {
    return this.context.choices.scatter.stampsTiles.value ? Layer_Kind.TILES : Layer_Kind.SCENERY;
  }

  get hint(): string {
    if (this.context.choices.scatter.items.value.length === 0) return "Choose sprites or tiles to scatter.";
    return "Drag to scatter. Right-drag takes away what this brush could have placed.";
  }

  press({ screen, erases }: Pointer): Drag {
    const { camera, session } = this.context;
    const gesture = new Gesture(session);
    const dab = (cell: Point) => {
      const edit = this.editAt(cell, erases);
      const { footprints, placed, removed } = session.map.preview(edit);
      if (footprints.length + placed.length + removed.length > 0) gesture.add([edit]);
    };
    const end = () => {
      gesture.end();
      this.seed = newObjectId();
    };
    let reached = camera.cellAt(screen);
    dab(reached);
    return {
      move: (_, trail) => {
        for (const cell of trail.map((passed) => camera.cellAt(passed))) {
          stepsBetween(reached, cell).forEach(dab);
          reached = cell;
        }
      },
      finish: end,
      cancel: end,
      preview: (painter) => this.drawRing(painter, reached),
    };
  }

  preview(painter: Painter, { screen }: Pointer) {
    const cell = this.context.camera.cellAt(screen);
    const edit = this.editAt(cell, false);
    painter.tiles([edit]);
    for (const object of this.context.session.map.preview(edit).placed) painter.ghost(object);
    this.drawRing(painter, cell);
  }

  private drawRing(painter: Painter, { x, y }: Point) {
    const size = this.context.choices.scatter.brushSize.value;
    const toCentre = size % 2 === 0 ? 1 : 0.5;
    const ring = new Path2D();
    const centre = { x: x + toCentre, y: y + toCentre };
    ring.arc(centre.x, centre.y, size / 2, 0, 2 * Math.PI);
    painter.outline(painter.projected(ring, centre), colours.hover);
  }

  private editAt(cell: Point, erase: boolean): EditInit {
    const { scatter, tileLayer, sceneryLayer } = this.context.choices;
    const stroke = {
      layer: reference((scatter.stampsTiles.value ? tileLayer : sceneryLayer).value),
      place: { case: "cell", value: cell } as const,
      size: scatter.brushSize.value,
      shape: Stroke_Shape.CIRCLE,
    };
    const value = { ...scatter.fields, stroke, erase, seed: this.seed, firstId: newObjectId() };
    return { action: { case: "scatter", value } };
  }
}
