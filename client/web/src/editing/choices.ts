import { type EditInit, Emitter, reference } from "@cotile/sdk";
import { clamp, type Point, type Rect } from "@cotile/sdk/geometry";
import { type Layer, Layer_Kind, type Object_Shape, Stroke_Shape } from "@cotile/sdk/messages";
import { computed, effect, type ReadonlySignal, type Signal, signal, untracked } from "@preact/signals";
import { isOnCells } from "../engine/cell_terrains";
import type { MapSession } from "../engine/session";
import { type StrokeFields, touchesMap } from "./edits";
import { ScatterChoices } from "./scatter_choices";
import {
  blockOf,
  noTile,
  numberOf,
  repeated,
  scattered,
  skippedTile,
  stampEdits,
  type TileBlock,
} from "./tile_block";

interface Entry {
  readonly id: number;
  readonly name: string;
}

/**
 * What the user has chosen to draw with, and on which layers. Each is held by its id, a default too, so that
 * a teammate's change to the lists never makes it another unnoticed.
 */
export class Choices {
  readonly brushKind = signal<"cell" | "corner">("cell");
  readonly brushShape = signal(Stroke_Shape.SQUARE);
  readonly brushSize = signal(1);
  readonly snap = signal(true);
  /** A plain shape to place, instead of a sprite. */
  readonly shape = signal<Object_Shape | undefined>(undefined);
  /** The tile in hand is placed as an object, instead of a sprite or a shape. */
  readonly placesTile = signal(false);
  /** Each cell gets one of the chosen tiles, picked at random. */
  readonly random = signal(false);
  /** What the rectangle and the fill lay down. */
  readonly inHand = signal<"terrain" | "tiles">("terrain");

  readonly tileLayerId = signal(0);
  readonly sceneryLayerId = signal(0);
  readonly terrainId = signal(0);
  readonly spriteId = signal(0);
  readonly tilesetId = signal(0);
  readonly chosenStamp = signal<TileBlock | undefined>(undefined);

  /** It stays the same during a stroke, so that the preview shows what the stroke will lay. */
  private seed = Math.random();

  readonly scatter: ScatterChoices;
  /** Says which choice has been removed from the map, and what has taken its place. */
  readonly lost = new Emitter<string>();

  constructor(private readonly session: MapSession) {
    this.scatter = new ScatterChoices(session);
    const sprite = computed(() => withId(session.outline.value?.sprites ?? [], this.spriteId.value));
    this.hold("layer", this.tileLayerId, this.tileLayer);
    this.hold("layer", this.sceneryLayerId, this.sceneryLayer);
    this.hold("terrain", this.terrainId, this.terrain);
    this.hold("sprite", this.spriteId, sprite);
    this.hold("tileset", this.tilesetId, this.tileset);
  }

  readonly hasTiles = computed(() => (this.session.outline.value?.tilesets.length ?? 0) > 0);
  /** Staggered and hexagonal cells share no corners, so they hold only plain tiles. */
  readonly takesTerrain = computed(() => !this.session.outline.value?.stagger);
  readonly tileLayer = computed(() => withId(this.layersOf(Layer_Kind.TILES), this.tileLayerId.value));
  readonly sceneryLayer = computed(() =>
    withId(this.layersOf(Layer_Kind.SCENERY), this.sceneryLayerId.value),
  );

  /** The default is one that shows against the ground's base terrain. */
  readonly terrain = computed(() => {
    if (!this.takesTerrain.value) return undefined;
    const terrains = this.session.outline.value?.terrains ?? [];
    const base = this.layersOf(Layer_Kind.TILES)[0]?.baseTerrain;
    const showing = terrains.filter((terrain) => terrain.id !== base);
    const first = showing.find((terrain) => terrain.name === "grass") ?? showing.at(-1) ?? terrains[0];
    return terrains.find((terrain) => terrain.id === this.terrainId.value) ?? first;
  });

  readonly sprite = computed(() => {
    if (this.shape.value !== undefined || this.placesTile.value) return undefined;
    return withId(this.session.outline.value?.sprites ?? [], this.spriteId.value);
  });

  readonly holdsTiles = computed(
    () => this.hasTiles.value && (this.inHand.value === "tiles" || !this.terrain.value),
  );
  /** The terrain in hand, if it lies on cells. */
  readonly cellTerrain = computed(() => {
    const terrain = this.terrain.value;
    return terrain && isOnCells(terrain) && !this.holdsTiles.value ? terrain : undefined;
  });
  /** What the brush is aimed at. */
  readonly brushPlace = computed(() =>
    this.cellTerrain.value || !this.takesTerrain.value ? "cell" : this.brushKind.value,
  );
  readonly tileset = computed(() => withId(this.session.outline.value?.tilesets ?? [], this.tilesetId.value));

  /** The default is the tileset's first tile. */
  readonly stamp = computed<TileBlock>(() => {
    const tileset = this.tileset.value;
    const first = tileset ? tileset.first + (tileset.pictures[0]?.index ?? 0) : noTile;
    return this.chosenStamp.value ?? { width: 1, height: 1, tiles: [first] };
  });

  /** The first of the tiles in hand, under its current number and without flips. */
  readonly tile = computed(() => {
    this.session.outline.value; // Reading it subscribes to it.
    const first = this.stamp.value.tiles.find((tile) => tile !== skippedTile) ?? noTile;
    return this.session.map.currentNumberOf(numberOf(first));
  });

  /** The tiles in hand, laid over these cells. Erasing clears the cells instead. */
  tilesOver(cells: Rect, erases: boolean): TileBlock {
    const stamp = this.stamp.value;
    if (erases) return blockOf(cells, () => noTile);
    return this.random.value ? scattered(stamp, cells, this.seed) : repeated(stamp, cells);
  }

  reshuffle() {
    this.seed = Math.random();
  }

  /** Stamps on the chosen tile layer. */
  stampEdits(cell: Point, block: TileBlock): EditInit[] {
    const edits = stampEdits(this.tileLayer.value, cell, block, this.session.limits.value);
    return edits.filter((edit) => touchesMap(this.session, edit));
  }

  setBrushSize(size: number) {
    if (Number.isNaN(size)) return;
    this.brushSize.value = clamp(Math.round(size), 1, this.session.limits.value.brushSize);
  }

  /** A stroke on the chosen tile layer, with the chosen terrain. Erasing takes corners, or a cell terrain in hand. */
  strokeEdit(erases: boolean, stroke: StrokeFields): EditInit {
    const layer = reference(this.tileLayer.value);
    const terrain = reference(erases ? this.cellTerrain.value : this.terrain.value);
    return { action: { case: erases ? "erase" : "paint", value: { ...stroke, layer, terrain } } };
  }

  private hold(noun: string, id: Signal<number>, current: ReadonlySignal<Entry | undefined>) {
    let held: Entry | undefined;
    effect(() => {
      const gone = held?.id === id.value && current.value?.id !== held.id ? held : undefined;
      held = current.value;
      if (held) id.value = held.id;
      if (!gone) return;
      if (id === this.tilesetId) this.chosenStamp.value = undefined;
      const message = `The ${noun} “${gone.name}” has been removed.${held ? ` You now have “${held.name}”.` : ""}`;
      untracked(() => this.lost.emit(message));
    });
  }

  private layersOf(kind: Layer_Kind): Layer[] {
    return this.session.outline.value?.layers.filter((layer) => layer.kind === kind) ?? [];
  }
}

function withId<T extends { id: number }>(list: readonly T[], id: number): T | undefined {
  return list.find((entry) => entry.id === id) ?? list[0];
}
