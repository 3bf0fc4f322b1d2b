import { reference } from "@cotile/sdk";
import { clamp } from "@cotile/sdk/geometry";
import type { Scatter_Item } from "@cotile/sdk/messages";
import { computed, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { numberOf, skippedTile, type TileBlock } from "./tile_block";

export interface ScatterItem {
  readonly kind: "sprite" | "tile";
  /** A sprite's id, or a tile's number. */
  readonly id: number;
  readonly weight: number;
}

const scatterSizeMax = 64;
const itemsMax = 256;
const weightMax = 1e6;

/** The settings of the scatter brush. */
export class ScatterChoices {
  readonly brushSize = signal(5);
  readonly density = signal(0.25);
  readonly spacing = signal(32);
  readonly flips = signal(true);
  readonly tilesAsObjects = signal(false);
  /** Ids. Without any, it scatters everywhere. */
  readonly terrains = signal<readonly number[]>([]);
  private readonly chosenItems = signal<readonly ScatterItem[]>([]);

  constructor(private readonly session: MapSession) {}

  /** Without art that has since been removed. */
  readonly items = computed(() => {
    const sprites = this.session.outline.value?.sprites ?? [];
    return this.chosenItems.value.filter(({ kind, id }) =>
      kind === "sprite" ? sprites.some((sprite) => sprite.id === id) : this.session.map.tilePicture(id),
    );
  });

  readonly hasOnlyTiles = computed(
    () => this.items.value.length > 0 && this.items.value.every(({ kind }) => kind === "tile"),
  );
  readonly stampsTiles = computed(() => this.hasOnlyTiles.value && !this.tilesAsObjects.value);

  setBrushSize(size: number) {
    if (!Number.isNaN(size)) this.brushSize.value = clamp(Math.round(size), 1, scatterSizeMax);
  }

  find(kind: ScatterItem["kind"], id: number): ScatterItem | undefined {
    return this.items.value.find((item) => item.kind === kind && item.id === id);
  }

  toggleSprite(id: number) {
    const present = this.find("sprite", id);
    if (present) this.remove(present);
    else this.add("sprite", id);
  }

  addTiles({ tiles }: TileBlock) {
    for (const tile of tiles) {
      if (tile !== skippedTile && !this.find("tile", numberOf(tile))) this.add("tile", numberOf(tile));
    }
  }

  remove(item: ScatterItem) {
    this.chosenItems.value = this.items.value.filter((other) => other !== item);
  }

  setWeight(item: ScatterItem, weight: number) {
    if (weight > 0 && weight <= weightMax)
      this.chosenItems.value = this.items.value.map((other) =>
        other === item ? { ...item, weight } : other,
      );
  }

  toggleTerrain(id: number) {
    const others = this.terrains.value.filter((other) => other !== id);
    this.terrains.value = others.length < this.terrains.value.length ? others : [...others, id];
  }

  /** As a Scatter edit has them. */
  get fields() {
    const lookOf = ({ kind, id }: ScatterItem): Scatter_Item["look"] =>
      kind === "sprite" ? { case: kind, value: reference({ id }) } : { case: kind, value: id };
    const terrains = this.session.outline.value?.terrains.filter(({ id }) =>
      this.terrains.value.includes(id),
    );
    return {
      items: this.items.value.map((item) => ({ look: lookOf(item), weight: item.weight })),
      density: this.density.value,
      spacing: this.spacing.value,
      flips: this.flips.value,
      terrains: terrains?.map(reference),
    };
  }

  private add(kind: ScatterItem["kind"], id: number) {
    this.chosenItems.value = [...this.items.value, { kind, id, weight: 1 }].slice(0, itemsMax);
  }
}
