// A coarse picture of part of the map, kept up to date by long polling.

import { type ReadonlySignal, signal } from "@preact/signals-core";
import { areaOf, contains, emptyRect, grown, isEmpty, type Rect, sameRect, scaled } from "../geometry.js";
import type { Overview as OverviewMessage } from "../messages.js";
import { expandRuns } from "../runs.js";
import { throttled } from "../throttle.js";
import type { Connection } from "./connection.js";

export interface Overview {
  readonly revision: bigint;
  /** Sample x,y is corner x * step, y * step. */
  readonly step: number;
  readonly samples: Rect;
  /** Each tile layer's terrain ids, row by row. */
  readonly layers: ReadonlyMap<number, Uint8Array>;
}

const pollIntervalMs = 500;
const moveIntervalMs = 100;

export class OverviewPoller {
  readonly #overview = signal<Overview>();
  readonly #slot: number;
  readonly #connection: Connection;
  readonly #askSoon = throttled(moveIntervalMs, () => this.#ask());
  #cells = emptyRect;
  #step = 1;
  /** The layers so far of an overview that comes in parts. */
  #layers = new Map<number, Uint8Array>();
  #pollTimer?: ReturnType<typeof setTimeout>;

  readonly overview: ReadonlySignal<Overview | undefined> = this.#overview;

  constructor(slot: number, connection: Connection) {
    this.#slot = slot;
    this.#connection = connection;
  }

  /** Whether the overview is of what was last asked for. */
  get isCurrent(): boolean {
    const overview = this.#overview.peek();
    if (overview?.step !== this.#step) return false;
    return contains(grown(scaled(overview.samples, this.#step), this.#step), this.#cells);
  }

  /** The cells must lie within the map. */
  lookAt(cells: Rect, samplesPerSide: number): void {
    if (sameRect(cells, this.#cells)) return;
    this.#cells = cells;
    this.#step = Math.max(1, Math.ceil(Math.max(cells.width, cells.height) / (samplesPerSide - 1)));
    this.#askSoon();
  }

  stop(): void {
    this.#cells = emptyRect;
    this.#overview.value = undefined;
  }

  #ask(afterRevision?: bigint): void {
    clearTimeout(this.#pollTimer);
    if (isEmpty(this.#cells)) return;
    const value = { slot: this.#slot, cells: this.#cells, step: this.#step, afterRevision };
    this.#connection.send({ case: "survey", value });
  }

  /** Asks again after a reconnection, and drops any overview that had come only in part. */
  restart(): void {
    this.#layers = new Map();
    this.#ask();
  }

  receive({ slot, revision, step, samples: area, layers, partial }: OverviewMessage): void {
    if (slot !== this.#slot) return;
    const samples = area ?? emptyRect;
    for (const { layer, terrains } of layers) this.#layers.set(layer, expandRuns(terrains, areaOf(samples)));
    if (partial) return;
    const overview = { revision, step, samples, layers: this.#layers };
    this.#layers = new Map();
    if (isEmpty(this.#cells)) return;
    this.#overview.value = overview;

    clearTimeout(this.#pollTimer);
    // Without samples, as on a map narrower than one step, asking again at once would bring no more.
    const isAnswer = this.isCurrent || isEmpty(samples);
    this.#pollTimer = setTimeout(() => this.#ask(isAnswer ? revision : undefined), pollIntervalMs);
  }
}
