import { containsPoint, type Point } from "@cotile/sdk/geometry";
import { type Layer, Layer_Kind } from "@cotile/sdk/messages";
import { noTile, numberOf } from "../editing/tile_block";
import type { Painter } from "../render/painter";
import { objectUnder, type Pointer, type Tool, type ToolContext } from "./tool";

interface Found {
  name: string;
  choose(): void;
}

/** Chooses the topmost sprite, tile or terrain that shows under the pointer. */
export class PickerTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly hint = "Click a terrain, a tile or a sprite to take it in hand.";

  constructor(private readonly context: ToolContext) {}

  press({ screen }: Pointer): undefined {
    this.find(screen)?.choose();
  }

  preview(painter: Painter, { screen }: Pointer) {
    const found = this.find(screen);
    if (found) painter.label(found.name, screen);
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

    const id = session.map.terrainAt(layer.id, camera.cornerAt(screen, offset));
    const terrain = outline.terrains.find((terrain) => terrain.id === id);
    const tile = session.map.tileAt(layer.id, cell);
    if (tile === noTile) return undefined;
    // With a painting tool chosen, the terrain is picked even if a plain tile covers it.
    if (tile === undefined || (terrain && this.context.isPainting)) {
      return terrain && { name: terrain.name, choose: () => this.context.chooseTerrain(terrain.id) };
    }
    const choose = () => this.context.chooseStamp({ width: 1, height: 1, tiles: [tile] });
    return { name: `Tile ${numberOf(tile)}`, choose };
  }
}
