import { type EditInit, RefusalError } from "@cotile/sdk";
import { areaOf, emptyRect, grown, intersection, type Point, type Rect } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import { submitTogether } from "../editing/gesture";
import { skippedTile } from "../editing/tile_block";
import type { Patch } from "../gen/bridge_pb";
import { cellsInView } from "../render/detail";
import { ghostCellsMax } from "../render/overlays/ghosts";
import { colours, type Painter } from "../render/painter";
import { cellUnder } from "./cell_drag";
import type { Pointer, Tool, ToolContext } from "./tool";

/** The server follows a fill of terrain. A fill of tiles is followed here, and sent as stamps. */
export class FillTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly paints = true;
  readonly stamps = true;
  readonly hint = "Click to fill a patch of one terrain or tile, right-click to erase it.";

  constructor(private readonly context: ToolContext) {}

  press(pointer: Pointer): undefined {
    const cell = cellUnder(this.context, pointer.screen);
    if (!cell) return;
    if (this.context.choices.holdsTiles.value) void this.fillWithTiles(cell, pointer);
    else this.context.session.submit(this.stroke(pointer));
  }

  preview(painter: Painter, pointer: Pointer) {
    const cell = cellUnder(this.context, pointer.screen);
    if (!cell) return;
    if (!this.context.choices.holdsTiles.value) return painter.edits([this.stroke(pointer)]);
    const inView = cellsInView(this.context.session, this.context.camera);
    if (!this.context.session.isLoaded(inView)) return;
    const patch = this.patchAt(cell, inView);
    const extent = patch.extent ?? emptyRect;
    if (areaOf(extent) <= ghostCellsMax) painter.tiles(this.stampEdits(patch, pointer));
    painter.cells(extent, colours.hover);
  }

  private async fillWithTiles(cell: Point, pointer: Pointer) {
    const { session, choices } = this.context;
    const lay = (patch: Patch) => {
      submitTogether(session, this.stampEdits(patch, pointer));
      choices.reshuffle();
    };
    // A patch that reaches the edge of what is loaded may go on beyond it.
    const loaded = intersection(session.replica.loaded.value, this.bounds);
    const patch = this.patchAt(cell, loaded);
    if (patch.covered.length > 0 && session.isLoaded(grown(patch.extent ?? emptyRect, 1))) return lay(patch);
    try {
      await session.whenLoaded(this.bounds, () => lay(this.patchAt(cell, this.bounds)));
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      this.context.notify(
        "That patch reaches too far to be filled from here. Close it off, or draw a rectangle.",
      );
    }
  }

  private get bounds(): Rect {
    return this.context.session.outline.value?.bounds ?? emptyRect;
  }

  private patchAt(cell: Point, within: Rect): Patch {
    return this.context.session.map.patchAt(this.context.choices.tileLayer.value?.id ?? 0, cell, within);
  }

  private stampEdits({ extent, covered }: Patch, { erases }: Pointer): EditInit[] {
    const { choices } = this.context;
    if (!extent || covered.length === 0) return [];
    const block = choices.tilesOver(extent, erases);
    const tiles = block.tiles.map((tile, index) => (covered[index] ? tile : skippedTile));
    return choices.stampEdits(extent, { ...block, tiles });
  }

  private stroke({ screen, erases }: Pointer): EditInit {
    const { camera, choices } = this.context;
    const value = choices.cellTerrain.value ? camera.cellAt(screen) : camera.cornerAt(screen);
    return choices.strokeEdit(erases, { place: { case: "fill", value } });
  }
}
