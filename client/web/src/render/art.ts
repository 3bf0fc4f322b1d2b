// A map's images, and their average colours.

import type { Api } from "@cotile/sdk";
import { enclosing, intersection, pointsIn, type Rect, type Size, scaled } from "@cotile/sdk/geometry";
import type { Outline, Sheet, Terrain } from "@cotile/sdk/messages";
import { type ReadonlySignal, signal } from "@preact/signals";
import { fullMasks, kindOfTerrain } from "../engine/cell_terrains";
import type { ImagePart } from "../engine/draws";
import type { MapSession } from "../engine/session";
import { copy, newBitmap, restorations, stretch } from "./canvas";

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

/** An image is read in parts, since it may be larger than a browser allows a canvas to be. */
const partSide = 1_024;
const retryMs = 3_000;

/** Where the first tile with this mask lies in the sheet's image. */
function tileSource(sheet: Sheet, mask: number): Rect | undefined {
  const tile = sheet.tiles.find((candidate) => candidate.mask === mask);
  return tile && sheet.tile && { x: tile.x, y: tile.y, width: sheet.tile.width, height: sheet.tile.height };
}

/** A terrain's tile: the full one by default, which is all that a corner set offers. */
export function terrainPicture({ map }: MapSession, terrain: Terrain, mask?: number): ImagePart | undefined {
  const { id, sheet } = terrain;
  const source = sheet && tileSource(sheet, mask ?? fullMasks[kindOfTerrain(terrain)]);
  if (source) return { image: sheet.image, source };
  return mask === undefined ? map.cornerSetPicture(id) : undefined;
}

/** The source is cut out first, or smoothing would mix in its neighbours in the image. */
export function shrink(image: CanvasImageSource, source: Rect, size: Size): ImageBitmap {
  const cut = newBitmap(source);
  copy(cut, image, source, { ...source, x: 0, y: 0 });
  const small = newBitmap(size);
  small.imageSmoothingQuality = "high";
  stretch(small, cut.canvas, { x: 0, y: 0, width: size.width, height: size.height });
  return small.canvas.transferToImageBitmap();
}

export function decodeImage(png: Blob): Promise<ImageBitmap> {
  // `cotile render` ignores colour profiles, and the editor must show the same colours.
  return createImageBitmap(png, { colorSpaceConversion: "none" });
}

const loadedImages = new Map<string, Promise<ImageBitmap>>();

/** Each image is fetched once, unless that fails. */
export function loadImage(api: Api, id: string): Promise<ImageBitmap> {
  let image = loadedImages.get(id);
  if (!image) {
    image = api.image(id).then(decodeImage);
    image.catch(() => loadedImages.delete(id));
    loadedImages.set(id, image);
  }
  return image;
}

export class Art {
  static readonly #bySession = new WeakMap<MapSession, Art>();

  readonly #version = signal(0);
  readonly #session: MapSession;
  readonly #images = new Map<string, ImageBitmap | "loading">();
  readonly #colours = new Map<string, Colour>();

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
    restorations.subscribe(() => this.#changed());
  }

  get isLoading(): boolean {
    return [...this.#images.values()].includes("loading");
  }

  /** Undefined while the image is loading. */
  image(id: string): ImageBitmap | undefined {
    const image = this.#images.get(id);
    return image === "loading" ? undefined : image;
  }

  /** Gives the compositor those of the images that have loaded. False if there are none. */
  supply(ids: readonly string[]): boolean {
    for (const id of ids) {
      const image = this.image(id);
      if (!image) continue;
      const whole = { x: 0, y: 0, width: image.width, height: image.height };
      for (const position of pointsIn(enclosing(scaled(whole, 1 / partSide)))) {
        const part = intersection(whole, scaled({ ...position, width: 1, height: 1 }, partSide));
        this.#session.compositor.addImagePart(id, whole, part, pixelsOf(image, part));
      }
    }
    return ids.some((id) => this.image(id));
  }

  /** The average of a terrain's tile. */
  colour(terrain: Terrain, mask?: number): Colour | undefined {
    const key = `${terrain.id},${mask}`;
    const picture = this.#colours.has(key) ? undefined : terrainPicture(this.#session, terrain, mask);
    const image = picture && this.image(picture.image);
    if (image) {
      const [red, green, blue, alpha] = averageColour(image, picture.source);
      // An isometric tile is clear round its diamond, and yet covers its cell.
      const covers = alpha > 0 && this.#session.outline.peek()?.isometricOrigin;
      this.#colours.set(key, [red, green, blue, covers ? 255 : alpha]);
    }
    return this.#colours.get(key);
  }

  #follow({ layers, terrains, sprites, tilesets }: Outline): void {
    this.#colours.clear();
    const users = [
      ...layers.flatMap(({ style }) => style ?? []),
      ...terrains.flatMap(({ sheet }) => sheet ?? []),
      ...sprites,
      ...tilesets.flatMap((tileset) => [tileset, ...tileset.pictures]),
    ];
    for (const { image } of users) {
      if (image !== "" && !this.#images.has(image)) this.#load(image);
    }
    this.#changed();
  }

  async #load(id: string): Promise<void> {
    this.#images.set(id, "loading");
    try {
      this.#images.set(id, await loadImage(this.#session.api, id));
    } catch {
      // The map is drawn without it meanwhile.
      this.#images.delete(id);
      if (this.#session.connection.peek().kind !== "ended") setTimeout(() => this.#load(id), retryMs);
    }
    this.#changed();
  }

  #changed(): void {
    this.#version.value = this.#version.peek() + 1;
  }
}

function pixelsOf(image: ImageBitmap, source: Rect): ImageData {
  // Only this canvas is ever read, and the hint keeps it off the GPU, where reading would stall.
  const bitmap = newBitmap(source, { willReadFrequently: true });
  copy(bitmap, image, source, { ...source, x: 0, y: 0 });
  return bitmap.getImageData(0, 0, source.width, source.height);
}

function averageColour(image: ImageBitmap, source: Rect): Colour {
  const { data } = pixelsOf(image, source);
  const weightedSum = (channel: number) => {
    let sum = 0;
    for (let i = 0; i < data.length; i += 4) sum += (data[i + channel] ?? 0) * (data[i + 3] ?? 0);
    return sum;
  };
  const alphaSum = data.reduce((sum, value, i) => (i % 4 === 3 ? sum + value : sum), 0);
  const average = (channel: number) => weightedSum(channel) / Math.max(alphaSum, 1);
  return [average(0), average(1), average(2), alphaSum / (data.length / 4)];
}
