import type { MessageInitShape } from "@bufbuild/protobuf";
import { type Answer, type EditOutcome, Emitter, type Replica } from "@cotile/sdk";
import { emptyRect, type Point, type Rect, sameRect } from "@cotile/sdk/geometry";
import type { Checksums, Edit, Outline, Update, Welcome } from "@cotile/sdk/messages";
import { batch, signal } from "@preact/signals";
import type { Footprint, ViewSchema } from "../gen/bridge_pb";
import type { Bridge } from "./bridge";

/** Corners that this page has just written, ahead of the server. */
export interface PredictedWrite {
  readonly footprint: Footprint;
  readonly outcome: Promise<EditOutcome>;
}

/** The subscribed part of the map, under this page's pending edits. */
export class WasmReplica implements Replica {
  readonly #bridge: Bridge;
  /** After a reconnection it is ahead of `outline`, until the chunks that go with it have come. */
  #newestOutline?: Outline;

  readonly outline = signal<Outline>();
  readonly loaded = signal(emptyRect);
  /** Grows whenever the map changes. */
  readonly version = signal(0);
  readonly changedPixels = new Emitter<readonly Rect[]>();
  readonly predictedWrites = new Emitter<PredictedWrite>();

  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  welcome(welcome: Welcome): void {
    this.#newestOutline = welcome.outline;
    this.#bridge.call("applyWelcome", welcome);
  }

  update(update: Update): boolean {
    this.#newestOutline = update.outline ?? this.#newestOutline;
    return !this.#bridge.call("applyUpdate", update).malformed;
  }

  setView(view: MessageInitShape<typeof ViewSchema>): void {
    this.#bridge.call("setView", view);
    this.publish(true);
  }

  differing(checksums: Checksums): Point[] {
    return this.#bridge.call("compareChecksums", checksums).positions;
  }

  predict(ticket: number, edit: Edit, outcome: Promise<EditOutcome>): void {
    for (const footprint of this.#bridge.call("predict", { ticket, edit }).footprints) {
      this.predictedWrites.emit({ footprint, outcome });
    }
  }

  settle(answers: readonly Answer[], partial: boolean): void {
    const refused = answers.filter(({ refusal }) => refusal).map(({ ticket }) => ticket);
    this.#bridge.call("settle", { through: answers.at(-1)?.ticket, refused, partial });
  }

  publish(viewChanged = false): void {
    const { outline: outlineChanged, pixels, loaded = emptyRect } = this.#bridge.call("takeChanges", {});
    batch(() => {
      // A copy, so that its readers also run again when only the view has hidden a layer.
      if (outlineChanged) this.outline.value = this.#newestOutline && { ...this.#newestOutline };
      if (outlineChanged || viewChanged || pixels.length > 0) this.version.value = this.version.peek() + 1;
      if (!sameRect(loaded, this.loaded.peek())) this.loaded.value = loaded;
      if (pixels.length > 0) this.changedPixels.emit(pixels);
    });
  }
}
