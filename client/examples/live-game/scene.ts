import Phaser from "phaser";
import type { Level } from "./level.ts";

const pixelsPerMs = 0.18;

/** A player who walks on a map, and stays in place when the map is replaced. */
export class WalkScene extends Phaser.Scene {
  #level?: Level;
  #nextLevel?: Level;
  #tilemap?: Phaser.Tilemaps.Tilemap;
  #scenery: Phaser.GameObjects.GameObject[] = [];
  #player?: Phaser.GameObjects.Arc;
  #keys?: Phaser.Types.Input.Keyboard.CursorKeys;

  /** It takes effect in the next frame, so it may be called while Phaser is still starting. */
  show(level: Level): void {
    this.#nextLevel = level;
  }

  create(): void {
    this.#keys = this.input.keyboard?.createCursorKeys();
  }

  override update(_timeMs: number, deltaMs: number): void {
    if (this.#nextLevel) {
      this.#clear();
      this.#build(this.#nextLevel);
      this.#nextLevel = undefined;
    }
    this.#walk(pixelsPerMs * deltaMs);
  }

  #clear(): void {
    this.#tilemap?.destroy();
    for (const sprite of this.#scenery) sprite.destroy();
    for (const key of this.#level?.images.keys() ?? []) this.textures.remove(key);
  }

  #build(level: Level): void {
    for (const [key, image] of level.images) this.textures.addImage(key, image);
    this.cache.tilemap.add("level", { format: Phaser.Tilemaps.Formats.TILED_JSON, data: level.tiled });
    const map = this.make.tilemap({ key: "level" });
    for (const { name } of map.tilesets) map.addTilesetImage(name);
    for (const { name } of map.layers) map.createLayer(name, map.tilesets);
    this.#scenery = map.objects.flatMap(({ name, objects }) => {
      const sprites = objects.filter(({ gid }) => gid).map(({ id }) => ({ id }));
      return map.createFromObjects(name, sprites);
    });
    this.#level = level;
    this.#tilemap = map;

    this.#player ??= this.#addPlayer(map);
    this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
  }

  #addPlayer(map: Phaser.Tilemaps.Tilemap): Phaser.GameObjects.Arc {
    const start = map.objects.flatMap(({ objects }) => objects).find(({ name }) => name === "start");
    const { x = map.widthInPixels / 2, y = map.heightInPixels / 2 } = start ?? {};
    const player = this.add.circle(x, y, 10, 0xe03050).setStrokeStyle(3, 0xffffff).setDepth(1);
    this.cameras.main.startFollow(player, true);
    return player;
  }

  #walk(pixels: number): void {
    if (!this.#player || !this.#keys) return;
    const { left, right, up, down } = this.#keys;
    const x = this.#player.x + pixels * (Number(right.isDown) - Number(left.isDown));
    const y = this.#player.y + pixels * (Number(down.isDown) - Number(up.isDown));
    // A teammate may flood the place where the player stands, who can then swim out.
    if (!this.#isWater(x, y) || this.#isWater(this.#player.x, this.#player.y)) this.#player.setPosition(x, y);
  }

  #isWater(x: number, y: number): boolean {
    return this.#tilemap?.getLayer("ground water")?.tilemapLayer.hasTileAtWorldXY(x, y) ?? false;
  }
}
