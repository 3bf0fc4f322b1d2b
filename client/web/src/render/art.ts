// A map's images, and the shrunken copies and average colours made from them.

import { type ReadonlySignal, signal } from "@preact/signals";
import { emptyRect, type Rect, type Size } from "../engine/geometry";
import type { MapSession } from "../engine/session";
import type { Outline, Sheet } from "../gen/cotile/v1/map_pb";
import { copy, newBitmap, stretch } from "./canvas";

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

export const fullMask = 15;
const shrunkenMax = 4_096;
const retryMs = 3_000;

/** Where the first tile with this mask lies in the sheet's image. */
export function tileSource(sheet: Sheet, mask: number): Rect | undefined {
  const tile = sheet.tiles.find((candidate) => candidate.mask === mask);
  return tile && sheet.tile && { x: tile.x, y: tile.y, width: sheet.tile.width, height: sheet.tile.height };
}

/** It is cut out first, or smoothing would mix in its neighbours in the image. */
export function shrink(image: CanvasImageSource, source: Rect, size: Size): ImageBitmap {
  const cut = newBitmap(source);
  copy(cut, image, source, { ...source, x: 0, y: 0 });
  const small = newBitmap(size);
  small.imageSmoothingQuality = "high";
  stretch(small, cut.canvas, { x: 0, y: 0, width: size.width, height: size.height });
  return small.canvas.transferToImageBitmap();
}

export class Art {
  static readonly #bySession = new WeakMap<MapSession, Art>();

  readonly #version = signal(0);
  readonly #session: MapSession;
  readonly #images = new Map<string, ImageBitmap | "loading">();
  readonly #shrunken = new Map<string, ImageBitmap>();
  readonly #colours = new Map<string, Colour>();
  #sheets = new Map<number, Sheet>();
  #sprites = new Map<number, { image: string; source: Rect }>();

  /** Grows whenever the same corners and objects may look different. */
  readonly version: ReadonlySignal<number> = this.#version;

  static of(session: MapSession): Art {
    const art = Art.#bySession.get(session) ?? new Art(session);
    Art.#bySession.set(session, art);
    return art;
  }

  private constructor(session: MapSession) {
    this.#session = session;
    session.outline.subscribe((outline) => outline && this.#follow(outline));
  }

  get isLoading(): boolean {
    return [...this.#images.values()].includes("loading");
  }

  sheet(terrain: number): Sheet | undefined {
    return this.#sheets.get(terrain);
  }

  sprite(id: number): { image: string; source: Rect } | undefined {
    return this.#sprites.get(id);
  }

  /** Nothing until it has come. */
  image(id: string): ImageBitmap | undefined {
    const image = this.#images.get(id);
    return image === "loading" ? undefined : image;
  }

  shrunken(id: string, source: Rect, size: Size): ImageBitmap | undefined {
    const key = `${source.x},${source.y},${source.width},${source.height},${size.width},${size.height},${id}`;
    const known = this.#shrunken.get(key);
    const image = this.image(id);
    if (known || !image) return known;
    if (this.#shrunken.size >= shrunkenMax) this.#shrunken.clear();
    const small = shrink(image, source, size);
    this.#shrunken.set(key, small);
    return small;
  }

  /** The average of a terrain's tile. */
  colour(terrain: number, mask = fullMask): Colour | undefined {
    const key = `${terrain},${mask}`;
    const sheet = this.sheet(terrain);
    const image = sheet && this.image(sheet.image);
    const source = image && !this.#colours.has(key) && tileSource(sheet, mask);
    if (source) this.#colours.set(key, averageColour(image, source));
    return this.#colours.get(key);
  }

  #follow({ terrains, sprites }: Outline): void {
    this.#sheets = new Map(terrains.flatMap(({ id, sheet }) => (sheet ? [[id, sheet]] : [])));
    this.#sprites = new Map(
      sprites.map(({ id, image, source }) => [id, { image, source: source ?? emptyRect }]),
    );
    this.#shrunken.clear();
    this.#colours.clear();
    for (const { image } of [...this.#sheets.values(), ...sprites]) {
      if (!this.#images.has(image)) this.#load(image);
    }
    this.#changed();
  }

  async #load(id: string): Promise<void> {
    this.#images.set(id, "loading");
    try {
      this.#images.set(id, await this.#session.api.image(id));
    } catch {
      // The map is drawn without it meanwhile.
      this.#images.delete(id);
      if (this.#session.link.peek().kind !== "ended") setTimeout(() => this.#load(id), retryMs);
    }
    this.#changed();
  }

  #changed(): void {
    this.#version.value = this.#version.peek() + 1;
  }
}

function averageColour(image: ImageBitmap, source: Rect): Colour {
  const tile = newBitmap(source);
  copy(tile, image, source, { ...source, x: 0, y: 0 });
  const { data } = tile.getImageData(0, 0, source.width, source.height);
  const weightedSum = (channel: number) => {
    let sum = 0;
    for (let i = 0; i < data.length; i += 4) sum += (data[i + channel] ?? 0) * (data[i + 3] ?? 0);
    return sum;
  };
  const alphaSum = data.reduce((sum, value, i) => (i % 4 === 3 ? sum + value : sum), 0);
  const average = (channel: number) => weightedSum(channel) / Math.max(alphaSum, 1);
  return [average(0), average(1), average(2), alphaSum / (data.length / 4)];
}
