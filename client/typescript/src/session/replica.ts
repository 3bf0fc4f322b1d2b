import type { ReadonlySignal } from "@preact/signals-core";
import type { Point, Rect } from "../geometry.js";
import type { Checksums, Edit, Outline, Update, Welcome } from "../messages.js";
import type { Answer, EditOutcome } from "./outbox.js";

/**
 * The client's copy of the subscribed part of a map, which a `Session` keeps up to date.
 * The editor's is in WebAssembly.
 */
export interface Replica {
  readonly outline: ReadonlySignal<Outline | undefined>;
  /** The cells that equal the server's. It is empty while any chunk is on its way. */
  readonly loaded: ReadonlySignal<Rect>;

  welcome(welcome: Welcome): void;
  /**
   * The update's outline, if it has one, is whole. `frame` is the message as it came, in which the outline may not be.
   * Returns false if the update is malformed.
   */
  update(update: Update, frame: Uint8Array): boolean;
  /** The positions of the chunks that do not match, and must be sent again. */
  differing(checksums: Checksums): Point[];

  /** Shows one of the client's own edits before the server has answered it. */
  predict(ticket: number, edit: Edit, outcome: Promise<EditOutcome>): void;
  /** Ends the prediction of these edits. `partial` means that chunks which show them are still to come. */
  settle(answers: readonly Answer[], partial: boolean): void;
  /** Ends the prediction of edits that will never be sent. */
  withdraw(tickets: readonly number[]): void;

  /** Updates the signals, once after each batch of the calls above. */
  publish(): void;
}
