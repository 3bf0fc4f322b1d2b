import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Answer, type EditOutcome, Emitter, type Replica } from "@cotile/sdk";
import {
  chunkCells,
  emptyRect,
  intersection,
  isEmpty,
  type Point,
  type Rect,
  sameRect,
  scaled,
} from "@cotile/sdk/geometry";
import type { Checksums, Edit, Outline, Update, Welcome } from "@cotile/sdk/messages";
import { batch, signal } from "@preact/signals";
import type { Effect, ViewSchema } from "../gen/bridge_pb";
import type { Bridge } from "./bridge";
import { outlineAfter } from "./pending_outline";

/** What this page has just written, ahead of the server. */
export interface PredictedWrite {
  readonly effect: Effect;
  readonly outcome: Promise<EditOutcome>;
}

/** The subscribed part of the map, under this page's pending edits. */
export class WasmReplica implements Replica {
  readonly #bridge: Bridge;
  /** By ticket, oldest first. */
  readonly #outlineEdits = new Map<number, Edit>();
  /** Answered, while the outline that shows them may still be on its way. */
  readonly #answeredTickets: number[] = [];
  #confirmedOutline?: Outline;
  /** With the pending edits. After a reconnection it is ahead of `outline`, until the chunks that go with it have come. */
  #newestOutline?: Outline;

  readonly outline = signal<Outline>();
  readonly loaded = signal(emptyRect);
  /** The cells that can be shown. Unlike `loaded`, it lasts while others are on their way. */
  readonly held = signal(emptyRect);
  /** Grows whenever the map changes. */
  readonly version = signal(0);
  readonly changedPixels = new Emitter<readonly Rect[]>();
  readonly predictedWrites = new Emitter<PredictedWrite>();

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  welcome(welcome: Welcome): void {
    this.#bridge.call("applyWelcome", { ...welcome, outline: this.#withPendingEdits(welcome.outline) });
  }

  update(update: Update, frame: Uint8Array): boolean {
    if (update.area) this.held.value = intersection(this.held.peek(), scaled(update.area, chunkCells));
    if (update.outline) this.#showOutline(update.outline);
    // Encoding its chunks again would take as long as applying them.
    const { malformed } = this.#bridge.call("applyUpdate", frame);
    if (!update.partial) this.#dropOutlineEdits(this.#answeredTickets.splice(0));
    return !malformed;
  }

  setView(view: MessageInitShape<typeof ViewSchema>): void {
    this.#bridge.call("setView", view);
    this.publish(true);
  }

  differing(checksums: Checksums): Point[] {
    return this.#bridge.call("compareChecksums", checksums).positions;
  }

  predict(ticket: number, edit: Edit, outcome: Promise<EditOutcome>): void {
    this.predictedWrites.emit({ effect: this.#bridge.call("predict", { ticket, edit }), outcome });
    if (!this.#newestOutline || !outlineAfter(this.#newestOutline, edit)) return;
    this.#outlineEdits.set(ticket, edit);
    this.#showOutline();
  }

  settle(answers: readonly Answer[], partial: boolean): void {
    const refused = answers.filter(({ refusal }) => refusal).map(({ ticket }) => ticket);
    this.#bridge.call("settle", { through: answers.at(-1)?.ticket, refused, partial });
    const answered = answers.map(({ ticket }) => ticket).filter((ticket) => this.#outlineEdits.has(ticket));
    if (partial) this.#answeredTickets.push(...answered);
    this.#dropOutlineEdits(partial ? refused : answered);
  }

  withdraw(tickets: readonly number[]): void {
    this.#bridge.call("settle", { refused: [...tickets] });
    this.#dropOutlineEdits(tickets);
  }

  publish(viewChanged = false): void {
    const { outline: outlineChanged, pixels, loaded = emptyRect } = this.#bridge.call("takeChanges", {});
    batch(() => {
      // A copy, so that its readers also run again when only the view has hidden a layer.
      if (outlineChanged) this.outline.value = this.#newestOutline && { ...this.#newestOutline };
      if (outlineChanged || viewChanged || pixels.length > 0) this.version.value = this.version.peek() + 1;
      if (!sameRect(loaded, this.loaded.peek())) this.loaded.value = loaded;
      if (!isEmpty(loaded) && !sameRect(loaded, this.held.peek())) this.held.value = loaded;
      if (pixels.length > 0) this.changedPixels.emit(pixels);
    });
  }

  #withPendingEdits(confirmed: Outline | undefined): Outline | undefined {
    let outline = confirmed;
    for (const edit of this.#outlineEdits.values()) outline &&= outlineAfter(outline, edit) ?? outline;
    this.#confirmedOutline = confirmed;
    this.#newestOutline = outline;
    return outline;
  }

  #dropOutlineEdits(tickets: readonly number[]): void {
    if (tickets.filter((ticket) => this.#outlineEdits.delete(ticket)).length > 0) this.#showOutline();
  }

  #showOutline(confirmed = this.#confirmedOutline): void {
    this.#bridge.call("setOutline", this.#withPendingEdits(confirmed) ?? {});
  }
}
