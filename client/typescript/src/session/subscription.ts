// Chooses the cells to subscribe to: those in view with a margin, and briefly any others that must be read.

import type { ReadonlySignal } from "@preact/signals-core";
import { RefusalError } from "../errors.js";
import {
  areaOf,
  chunkCells,
  contains,
  emptyRect,
  enclosing,
  grown,
  intersection,
  type Rect,
  sameRect,
  scaled,
  union,
} from "../geometry.js";
import { type Limits, Refusal_Code } from "../messages.js";
import type { Connection } from "./connection.js";
import type { Replica } from "./replica.js";

type Sender = Pick<Connection, "online" | "send">;
type LoadedMap = Pick<Replica, "outline" | "loaded">;

interface Reader {
  readonly cells: Rect;
  read(): void;
  fail(error: RefusalError): void;
}

// Cells are loaded with the larger margin, and loaded anew once the view comes within the smaller one of their edge.
const marginCellsMin = 24;
const marginCells = 48;
/** Objects may lie outside the map, as after a resize. */
const beyondBounds = marginCells;

export class Subscription {
  readonly #connection: Sender;
  readonly #replica: LoadedMap;
  readonly #limits: ReadonlySignal<Limits>;
  /** Not empty, because after a reconnection the editor shows nothing new until it has been sent an area. */
  #view: Rect = { x: 0, y: 0, width: 1, height: 1 };
  #kept = emptyRect;
  #readers: Reader[] = [];
  #requested = emptyRect;
  #awaitingArea = false;

  constructor(connection: Sender, replica: LoadedMap, limits: ReadonlySignal<Limits>) {
    this.#limits = limits;
    this.#connection = connection;
    this.#replica = replica;
  }

  isLoaded(cells: Rect): boolean {
    const bounds = this.#replica.outline.value?.bounds;
    return bounds !== undefined && contains(this.#replica.loaded.value, intersection(cells, bounds));
  }

  /** Whether the server lets one client hold them all. */
  fits(cells: Rect): boolean {
    const sent = intersection(cells, grown(this.#replica.outline.peek()?.bounds ?? emptyRect, beyondBounds));
    return areaOf(enclosing(scaled(sent, 1 / chunkCells))) <= this.#limits.peek().subscribedChunks;
  }

  lookAt(cells: Rect): void {
    const isOversized = areaOf(this.#view) > 4 * areaOf(grown(cells, marginCells));
    if (!isOversized && contains(this.#view, grown(cells, marginCellsMin))) return;
    this.#view = this.fits(grown(cells, marginCells)) ? grown(cells, marginCells) : cells;
    this.refresh();
  }

  /** For a replica that shows nothing, and so needs no area. */
  dropView(): void {
    this.#view = emptyRect;
  }

  get awaitingArea(): boolean {
    return this.#awaitingArea;
  }

  keep(cells: Rect): void {
    this.#kept = cells;
    this.refresh();
  }

  whenLoaded<Result>(cells: Rect, read: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const { editCorners } = this.#limits.peek();
      if ((cells.width + 1) * (cells.height + 1) > editCorners || !this.fits(cells)) {
        const message = `An area of ${cells.width} x ${cells.height} cells is past the server's limits. Select a smaller one.`;
        throw new RefusalError({ code: Refusal_Code.TOO_LARGE, message });
      }
      this.#readers.push({ cells, read: () => resolve(read()), fail: reject });
      this.refresh();
    });
  }

  /** A new connection has no subscription. */
  restart(): void {
    this.#requested = emptyRect;
    this.#awaitingArea = false;
  }

  areaArrived(): void {
    this.#awaitingArea = false;
  }

  /** Call it after anything that may have loaded cells, or changed which are wanted. */
  refresh(): void {
    this.#readers = this.#readers.filter((reader) => !this.#serve(reader));
    const wanted = this.#wanted();
    // One request at a time, so that a fast pan skips what it has already left behind.
    if (!this.#connection.online || this.#awaitingArea || sameRect(wanted, this.#requested)) return;
    this.#connection.send({ case: "subscribe", value: { cells: wanted, beyondBounds } });
    this.#requested = wanted;
    this.#awaitingArea = true;
  }

  /** Returns whether the reader is done with. */
  #serve(reader: Reader): boolean {
    if (this.isLoaded(reader.cells)) {
      reader.read();
      return true;
    }
    if (this.#connection.online) return false;
    const message = "That part of the map is not loaded. Try again once the connection is back.";
    reader.fail(new RefusalError({ code: Refusal_Code.UNAVAILABLE, message }));
    return true;
  }

  #wanted(): Rect {
    const [reader] = this.#readers;
    const withKept = union(this.#view, this.#kept);
    const shown = this.fits(withKept) ? withKept : this.#view;
    if (!reader) return shown;
    const both = union(shown, reader.cells);
    return areaOf(both) <= 2 * this.#limits.peek().editCorners && this.fits(both) ? both : reader.cells;
  }
}
