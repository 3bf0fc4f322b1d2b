import type { Point } from "../engine/geometry";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import type { Painter } from "./painter";
import { holds } from "./points";
import { objectUnder } from "./scenery";
import type { Pointer, Tool } from "./tool";

interface Find {
  name: string;
  choose(): void;
}

/** Takes in hand the topmost sprite or terrain that shows under the pointer. */
export class PickerTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = "crosshair";
  readonly hint = "Click a terrain or a sprite to take it in hand.";

  constructor(private readonly editor: Editor) {}

  press({ screen }: Pointer): undefined {
    this.find(screen)?.choose();
  }

  preview(painter: Painter, { screen }: Pointer) {
    const found = this.find(screen);
    if (found) painter.label(found.name, screen);
  }

  private find(screen: Point): Find | undefined {
    return this.spriteAt(screen) ?? this.terrainAt(screen);
  }

  private spriteAt(screen: Point): Find | undefined {
    const id = objectUnder(this.editor, screen)?.sprite;
    const sprite = this.editor.session.outline.value?.sprites.find((sprite) => sprite.id === id);
    return sprite && { name: sprite.name, choose: () => this.editor.chooseSprite(sprite.id) };
  }

  private terrainAt(screen: Point): Find | undefined {
    const { session, camera } = this.editor;
    const outline = session.outline.value;
    if (!outline?.bounds || !holds(outline.bounds, camera.cellAt(screen))) return undefined;
    const corner = camera.cornerAt(screen);
    if (!session.isLoaded({ ...corner, width: 1, height: 1 })) return undefined;
    const id = outline.layers
      .filter((layer) => layer.kind === Layer_Kind.TILES && !layer.hidden)
      .map((layer) => session.map.terrainAt(layer.id, corner))
      .filter((terrain) => terrain !== 0)
      .at(-1);
    const terrain = outline.terrains.find((terrain) => terrain.id === id);
    return terrain && { name: terrain.name, choose: () => this.editor.chooseTerrain(terrain.id) };
  }
}
