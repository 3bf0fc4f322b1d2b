import { areaOf, containsPoint, type Point, plus, type Rect } from "@cotile/sdk/geometry";
import { type Layer, Layer_Kind } from "@cotile/sdk/messages";
import { blockOf, noTile, numberOf, skippedTile } from "../editing/tile_block";
import { cellGridOf } from "../engine/cell_terrains";
import { colours, type Painter } from "../render/painter";
import { dragOverCells } from "./cell_drag";
import { type Drag, isClick, objectUnder, type Pointer, type Tool, type ToolContext } from "./tool";

interface Found {
  name: string;
  choose(): void;
}

/** Chooses the topmost sprite, tile or terrain that shows under the pointer. */
export class PickerTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly hint = "Click a terrain, a tile or a sprite to take it in hand. Drag to capture tiles as a stamp.";

  constructor(private readonly context: ToolContext) {}

  press(pressed: Pointer): Drag {
    const capturing = dragOverCells(this.context, pressed, {
      preview: (painter, cells) => painter.cells(cells, colours.hover),
      finish: (cells) => this.capture(cells),
    });
    return {
      preview: (painter, pointer) => isClick(pressed, pointer) || capturing.preview?.(painter, pointer),
      finish: (pointer) =>
        isClick(pressed, pointer) ? this.find(pressed.screen)?.choose() : capturing.finish?.(pointer),
    };
  }

  preview(painter: Painter, { screen }: Pointer) {
    const found = this.find(screen);
    if (found) painter.label(found.name, screen);
  }

  /** From the current tile layer. The stamp skips the cells that have no plain tile. */
  private capture(cells: Rect) {
    const { session, choices } = this.context;
    const layer = choices.tileLayer.value;
    if (!layer) return;
    if (areaOf(cells) > session.limits.value.stampCells || !session.isLoaded(cells))
      return this.context.notify("That is too large for a stamp. Select the area and copy it instead.");
    const block = blockOf(
      cells,
      (x, y) => session.map.tileAt(layer.id, plus(cells, { x, y })) || skippedTile,
    );
    const startsShifted = session.map.isShifted(cells, session.outline.value?.stagger);
    if (block.tiles.some((tile) => tile !== skippedTile))
      this.context.chooseStamp({ ...block, startsShifted });
    else
      this.context.notify(
        `The layer "${layer.name}" has no plain tiles there. Choose the layer that has them.`,
      );
  }

  private find(screen: Point): Found | undefined {
    const layers = this.context.session.map.shownLayers().filter(({ kind }) => kind === Layer_Kind.TILES);
    return this.spriteAt(screen) ?? layers.flatMap((layer) => this.findOn(layer, screen) ?? []).at(-1);
  }

  private spriteAt(screen: Point): Found | undefined {
    const id = objectUnder(this.context, screen)?.sprite;
    const sprite = this.context.session.outline.value?.sprites.find((sprite) => sprite.id === id);
    return sprite && { name: sprite.name, choose: () => this.context.chooseSprite(sprite.id) };
  }

  private findOn(layer: Layer, screen: Point): Found | undefined {
    const { session, camera } = this.context;
    const outline = session.outline.value;
    const offset = session.map.offsetOf(layer.id);
    const cell = { ...camera.cellAt(screen, offset), width: 1, height: 1 };
    if (!outline?.bounds || !containsPoint(outline.bounds, cell) || !session.isLoaded(cell)) return undefined;

    const onCell = session.map.terrainAt(cellGridOf(layer.id), cell);
    const id = onCell || session.map.terrainAt(layer.id, camera.cornerAt(screen, offset));
    const terrain = outline.terrains.find((terrain) => terrain.id === id);
    const tile = onCell ? undefined : session.map.tileAt(layer.id, cell);
    if (tile === noTile) return undefined;
    // With a painting tool chosen, the terrain is picked even if a plain tile covers it.
    if (tile === undefined || (terrain && this.context.isPainting)) {
      return terrain && { name: terrain.name, choose: () => this.context.chooseTerrain(terrain.id) };
    }
    const choose = () => this.context.chooseStamp({ width: 1, height: 1, tiles: [tile] });
    return { name: `Tile ${numberOf(tile)}`, choose };
  }
}
