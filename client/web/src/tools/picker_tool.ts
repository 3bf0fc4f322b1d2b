import type { Point } from "../engine/geometry";
import { type Layer, Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import type { Painter } from "./painter";
import { holds } from "./points";
import { objectUnder } from "./scenery";
import { noTile, numberOf } from "./tile_block";
import type { Pointer, Tool } from "./tool";

interface Find {
  name: string;
  choose(): void;
}

/** Takes in hand the topmost sprite, tile or terrain that shows under the pointer. */
export class PickerTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = "crosshair";
  readonly hint = "Click a terrain, a tile or a sprite to take it in hand.";

  constructor(private readonly editor: Editor) {}

  press({ screen }: Pointer): undefined {
    this.find(screen)?.choose();
  }

  preview(painter: Painter, { screen }: Pointer) {
    const found = this.find(screen);
    if (found) painter.label(found.name, screen);
  }

  private find(screen: Point): Find | undefined {
    const layers = this.editor.session.map.shownLayers().filter(({ kind }) => kind === Layer_Kind.TILES);
    return this.spriteAt(screen) ?? layers.flatMap((layer) => this.findOn(layer, screen) ?? []).at(-1);
  }

  private spriteAt(screen: Point): Find | undefined {
    const id = objectUnder(this.editor, screen)?.sprite;
    const sprite = this.editor.session.outline.value?.sprites.find((sprite) => sprite.id === id);
    return sprite && { name: sprite.name, choose: () => this.editor.chooseSprite(sprite.id) };
  }

  private findOn(layer: Layer, screen: Point): Find | undefined {
    const { session, camera, tools } = this.editor;
    const inHand: Tool = tools[this.editor.tool.value];
    const outline = session.outline.value;
    const offset = session.map.offsetOf(layer.id);
    const cell = { ...camera.cellAt(screen, offset), width: 1, height: 1 };
    if (!outline?.bounds || !holds(outline.bounds, cell) || !session.isLoaded(cell)) return undefined;

    const id = session.map.terrainAt(layer.id, camera.cornerAt(screen, offset));
    const terrain = outline.terrains.find((terrain) => terrain.id === id);
    const tile = session.map.overrides(layer.id, cell)[0]?.tile;
    if (tile === noTile) return undefined;
    // Someone who holds a brush wants paint, even from under a tile.
    if (tile === undefined || (terrain && inHand.paints)) {
      return terrain && { name: terrain.name, choose: () => this.editor.chooseTerrain(terrain.id) };
    }
    const choose = () => tools.stamp.take({ width: 1, height: 1, tiles: [tile] });
    return { name: `Tile ${numberOf(tile)}`, choose };
  }
}
