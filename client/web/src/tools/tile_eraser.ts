import type { EditInit } from "@cotile/sdk";
import type { Point } from "@cotile/sdk/geometry";
import { touchesMap } from "../editing/edits";
import { noTile } from "../editing/tile_block";
import type { ToolContext } from "./tool";

const samplesPerCell = 4;

/**
 * One drag of the smallest eraser, on a map with tilesets. Erasing a cell that has a tile removes only the tile.
 * So it erases cell by cell, and none twice: a line or a second pass would take the terrain underneath too.
 */
export class TileEraser {
  private readonly erased = new Set<string>();

  constructor(private readonly context: ToolContext) {}

  /** Between two places on the screen. */
  along(from: Point, to: Point): EditInit[] {
    const [start, end] = [this.context.camera.gridAt(from), this.context.camera.gridAt(to)];
    const steps = Math.ceil(samplesPerCell * Math.hypot(end.x - start.x, end.y - start.y));
    const edits: EditInit[] = [];
    for (let step = 0; step <= steps; step++) {
      const share = step / Math.max(steps, 1);
      const edit = this.at({
        x: start.x + share * (end.x - start.x),
        y: start.y + share * (end.y - start.y),
      });
      if (edit && touchesMap(this.context.session, edit)) edits.push(edit);
    }
    return edits;
  }

  private at({ x, y }: Point): EditInit | undefined {
    const cell = { x: Math.floor(x), y: Math.floor(y) };
    const corner = { x: Math.round(x), y: Math.round(y) };
    if (this.erased.has(`cell ${cell.x},${cell.y}`)) return undefined;
    const kind = this.hasTile(cell) ? "cell" : this.context.choices.brushPlace.value;
    const place = kind === "cell" ? cell : corner;
    const key = `${kind} ${place.x},${place.y}`;
    if (this.erased.has(key)) return undefined;
    this.erased.add(key);
    return this.context.choices.strokeEdit(true, { place: { case: kind, value: place } });
  }

  private hasTile(cell: Point): boolean {
    const layer = this.context.choices.tileLayer.value;
    const tile = layer && this.context.session.map.tileAt(layer.id, cell);
    return tile !== undefined && tile !== noTile;
  }
}
