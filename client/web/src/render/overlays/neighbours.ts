import { type Api, isProject, projectOf } from "@cotile/sdk";
import { areaOf, containsPoint, grown, overlaps, type Point, type Rect } from "@cotile/sdk/geometry";
import { signal } from "@preact/signals";
import type { MapSession } from "../../engine/session";
import { decodeImage } from "../art";
import type { Camera } from "../camera";
import { stretch } from "../canvas";
import type { Painter } from "../painter";

const opacity = 0.4;
/** 16 MB. A larger neighbour is shown by its thumbnail. */
const picturePixelsMax = 2_048 * 2_048;
/** A corner on the map's edge is aimed at from both sides of it, which must not open the next map. */
const edgeScreenPixels = 16;

export interface Neighbour {
  readonly name: string;
  /** In the open map's pixels. */
  readonly pixels: Rect;
  readonly picture: ImageBitmap;
}

/** The maps that lie round the open one in a world, as they were when it was opened. */
export class Neighbours {
  readonly #all = signal<readonly Neighbour[]>([]);

  constructor(
    private readonly session: MapSession,
    private readonly camera: Camera,
  ) {}

  /** They are a convenience, so one that cannot be fetched is simply not shown. */
  async load(): Promise<void> {
    const { api, namedVersion } = this.session;
    const own = this.session.name.peek();
    if (!projectOf(own) || isProject(own) || namedVersion) return;
    for (const { map: name, pixels } of await api.neighbours(own).catch(() => [])) {
      const picture = pixels && (await pictureOf(api, name, pixels).catch(() => undefined));
      if (picture) this.#all.value = [...this.#all.value, { name, pixels, picture }];
    }
  }

  at(screen: Point): Neighbour | undefined {
    const { mapPixels, zoom } = this.camera;
    const pixel = this.camera.toPixel(screen);
    if (containsPoint(grown(mapPixels.value, edgeScreenPixels / zoom.value), pixel)) return undefined;
    return this.#all.value.findLast(({ pixels }) => containsPoint(pixels, pixel));
  }

  draw({ context, camera }: Painter): void {
    const own = camera.rectToScreen(camera.mapPixels.value);
    const outside = new Path2D();
    outside.rect(0, 0, camera.size.value.width, camera.size.value.height);
    outside.rect(own.x, own.y, own.width, own.height);
    context.save();
    context.clip(outside, "evenodd");
    context.globalAlpha = opacity;
    for (const { pixels, picture } of this.#all.value) {
      if (!overlaps(pixels, camera.view.value)) continue;
      const target = camera.rectToScreen(pixels);
      context.imageSmoothingEnabled = target.width * camera.pixelRatio.value < picture.width;
      stretch(context, picture, target);
    }
    context.restore();
  }
}

async function pictureOf(api: Api, name: string, pixels: Rect): Promise<ImageBitmap> {
  const png =
    areaOf(pixels) > picturePixelsMax ? api.thumbnail(name) : api.exportMap(name, { format: "png" });
  return decodeImage(await png);
}
