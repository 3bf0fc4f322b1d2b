// An overview as a picture, with this page's own strokes on it before the server has them.

import type { Overview, OverviewPoller } from "@cotile/sdk";
import { clamp, isEmpty, moved, type Rect, scaled } from "@cotile/sdk/geometry";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { PredictedWrite } from "../engine/replica";
import type { MapSession } from "../engine/session";
import type { Footprint } from "../gen/bridge_pb";
import { Art } from "./art";
import { colourPicture } from "./terrain_colours";

export interface Picture {
  readonly image: OffscreenCanvas;
  /** Where it lies, in cells. It reaches half a sample past the map's edge. */
  readonly area: Rect;
}

interface OwnWrite {
  readonly footprints: readonly Footprint[];
  /** The revision from which an overview shows it. Unknown until the server has answered. */
  revision?: bigint;
}

export class OverviewPicture {
  readonly #session: MapSession;
  readonly #poller: OverviewPoller;
  readonly #writes = new Set<OwnWrite>();
  readonly #writesVersion = signal(0);

  /** Made only when it is read, so read it once a frame, and watch `inputs`. */
  readonly picture: ReadonlySignal<Picture | undefined> = computed(() => this.#paint());
  readonly inputs: ReadonlySignal<unknown>[];

  constructor(session: MapSession, poller: OverviewPoller) {
    this.#session = session;
    this.#poller = poller;
    this.inputs = [poller.overview, Art.of(session).version, this.#writesVersion];
  }

  async predict({ effect: { footprints }, outcome }: PredictedWrite): Promise<void> {
    const write: OwnWrite = { footprints };
    this.#writes.add(write);
    this.#writesVersion.value = this.#writesVersion.peek() + 1;

    const { refusal, revision } = await outcome;
    write.revision = revision;
    if (refusal || !this.#poller.overview.peek()) this.#writes.delete(write);
    this.#writesVersion.value++;
  }

  #paint(): Picture | undefined {
    for (const input of this.inputs) input.value; // Reading subscribes to it.
    const outline = this.#session.outline.value;
    const overview = this.#poller.overview.value;
    if (!outline || !overview || isEmpty(overview.samples)) return undefined;

    for (const write of this.#writes) {
      if (write.revision !== undefined && write.revision <= overview.revision) this.#writes.delete(write);
    }
    const image = colourPicture(this.#session, overview.samples, (layer) => {
      const terrains = overview.layers.get(layer)?.slice();
      for (const footprint of [...this.#writes].flatMap(({ footprints }) => footprints)) {
        if (terrains && footprint.layer === layer) write(terrains, overview, footprint);
      }
      return terrains;
    });

    return { image, area: scaled(moved(overview.samples, -0.5, -0.5), overview.step) };
  }
}

function write(terrains: Uint8Array, { samples, step }: Overview, { spans }: Footprint): void {
  const column = (x: number) => clamp(Math.ceil(x / step) - samples.x, 0, samples.width);
  for (const span of spans) {
    const row = span.y / step - samples.y;
    if (!Number.isInteger(row) || row < 0 || row >= samples.height) continue;
    const start = row * samples.width;
    terrains.fill(span.terrain, start + column(span.begin), start + column(span.end));
  }
}
