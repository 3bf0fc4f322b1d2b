// A client's unanswered edits, resent until the server has taken each exactly once.
//
// An edit has two numbers. Its ticket (1, 2, 3 and so on) is for the caller, and never changes.
// Its number on the wire changes if the server loses its count, as when a backup is restored.

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { type ReadonlySignal, signal } from "@preact/signals-core";
import { RefusalError } from "../errors";
import { clamp } from "../geometry";
import * as v1 from "../messages";

export interface EditOutcome {
  /** If present, the edit changed nothing. */
  readonly refusal?: RefusalError;
  readonly notice: string;
  /** The first id of the objects that a paste made; 0 if it made none. */
  readonly object: bigint;
  /** A revision of the map that shows the edit. */
  readonly revision: bigint;
}

export interface Answer extends EditOutcome {
  readonly ticket: number;
}

interface SavedEdit {
  readonly ticket: number;
  /** An Edits message of this edit alone. Joined end to end, several are one message. */
  readonly encoded: Uint8Array;
}

/** All that another outbox needs to finish this one's work. */
export interface SavedOutbox {
  readonly epoch: string;
  readonly answeredThrough: number;
  readonly edits: readonly SavedEdit[];
}

type Action = v1.Edit["action"]["case"];

interface Pending extends SavedEdit {
  readonly action: Action;
  readonly resolve: (outcome: EditOutcome) => void;
}

/** A user would not count these as edits. */
const brackets: readonly Action[] = ["begin", "end"];
/** These are no step of undo, or not one that can be left unsent. */
const unwithdrawable: readonly Action[] = ["begin", "undo", "redo", "revert", "lock", "unlock"];

/** Room in a message for the fields round an edit. */
const envelopeBytes = 64;
/** A larger edit goes in a frame of its own. */
const batchBytesMax = 2 ** 16;
const pendingBytesMax = 64 * 2 ** 20;
const forgottenNotice = "The server no longer knows whether it refused some of your edits. Check the map.";

export class Outbox {
  readonly #unsent = signal(0);
  readonly #version = signal(0);
  /** Oldest first. */
  readonly #pending: Pending[] = [];
  #pendingBytes = 0;
  #lastTicket = 0;
  /** The wire number of the last edit that was answered. The pending edits count on from it. */
  #answeredThrough = 0;
  /** How many pending edits were sent on this connection. */
  #inFlight = 0;
  /** How many were sent on any connection, under the numbers that they have now. */
  #everSent = 0;
  #epoch = "";
  #limits?: v1.Limits;
  #connected = false;

  readonly unsent: ReadonlySignal<number> = this.#unsent;
  /** Grows whenever `save` or `canWithdraw` may give something else. */
  readonly version: ReadonlySignal<number> = this.#version;

  constructor(saved?: SavedOutbox) {
    if (!saved) return;
    for (const { ticket, encoded } of saved.edits) {
      this.#lastTicket = ticket - 1;
      this.add(editIn(encoded));
    }
    this.#epoch = saved.epoch;
    this.#answeredThrough = saved.answeredThrough;
    this.assumeSent();
  }

  save(): SavedOutbox {
    const edits = this.#pending.map(({ ticket, encoded }) => ({ ticket, encoded }));
    return { epoch: this.#epoch, answeredThrough: this.#answeredThrough, edits };
  }

  /** For when another outbox may have sent what this one has saved. */
  assumeSent(): void {
    this.#everSent = this.#pending.length;
    this.#changed();
  }

  add(edit: v1.Edit): { ticket: number; outcome: Promise<EditOutcome> } | RefusalError {
    const encoded = toBinary(v1.EditsSchema, create(v1.EditsSchema, { edits: [edit] }));
    if (this.#limits && encoded.length + envelopeBytes > this.#limits.messageBytes) {
      return tooLarge("The edit is too large to send. Make it in smaller parts.");
    }
    if (this.#pendingBytes + encoded.length > pendingBytesMax) {
      return tooLarge("Too many edits are waiting to be sent. Go on once they have been saved.");
    }

    const ticket = ++this.#lastTicket;
    const action = edit.action.case;
    const outcome = new Promise<EditOutcome>((resolve) => {
      this.#pending.push({ ticket, encoded, action, resolve });
    });
    this.#pendingBytes += encoded.length;
    if (!brackets.includes(action)) this.#unsent.value = this.#unsent.peek() + 1;
    this.#changed();
    return { ticket, outcome };
  }

  /**
   * Turns each pending undo and redo into an End, which does nothing there. It keeps its number, so the step is
   * taken only if the server has it already. Returns whether there were any.
   */
  cancelSteps(): boolean {
    const action = "end";
    const encoded = toBinary(
      v1.EditsSchema,
      create(v1.EditsSchema, { edits: [{ action: { case: action, value: {} } }] }),
    );
    const steps = this.#pending.filter((pending) => pending.action === "undo" || pending.action === "redo");
    for (const step of steps) {
      this.#pendingBytes += encoded.length - step.encoded.length;
      this.#pending[this.#pending.indexOf(step)] = { ...step, action, encoded };
    }
    this.#unsent.value = this.#unsent.peek() - steps.length;
    return steps.length > 0;
  }

  get canWithdraw(): boolean {
    return this.#startOfLastGesture() >= this.#everSent;
  }

  /** Takes out the last gesture, if the server cannot have seen any of it. Its edits count as refused. */
  withdraw(): { ticket: number; edit: v1.Edit }[] {
    if (!this.canWithdraw) return [];
    const undone = new RefusalError({
      code: v1.Refusal_Code.NOTHING_TO_DO,
      message: "It was undone before it was sent.",
    });
    return this.#pending.splice(this.#startOfLastGesture()).map((pending) => {
      this.#settle(pending, refusedOutcome(undone));
      return { ticket: pending.ticket, edit: editIn(pending.encoded) };
    });
  }

  /** The next ClientMessage to send. There is none while offline, or while the server's window is full. */
  nextFrame(): Uint8Array<ArrayBuffer> | undefined {
    const sendable = Math.min(this.#pending.length, this.#limits?.unacknowledgedEdits ?? 0);
    if (!this.#connected || this.#inFlight >= sendable) return undefined;

    const confirmed = BigInt(this.#answeredThrough);
    const numbers = create(v1.EditsSchema, { first: confirmed + BigInt(this.#inFlight + 1), confirmed });
    const frame = new BinaryWriter().tag(v1.ClientMessageSchema.field.edits.number, WireType.LengthDelimited);
    frame.fork().raw(toBinary(v1.EditsSchema, numbers));
    let bytes = 0;
    for (const { encoded } of this.#pending.slice(this.#inFlight, sendable)) {
      if (bytes > 0 && bytes + encoded.length > batchBytesMax) break;
      frame.raw(encoded);
      bytes += encoded.length;
      this.#inFlight++;
    }
    this.#everSent = Math.max(this.#everSent, this.#inFlight);
    return frame.join().finish();
  }

  disconnect(): void {
    this.#connected = false;
  }

  /** Returns the answers that were lost with the last connection. Every other edit is sent again. */
  welcome(epoch: string, ack: v1.Ack, limits: v1.Limits): Answer[] {
    const newlyAnswered = Number(ack.through) - this.#answeredThrough;
    // A count that cannot be ours, as when the server has forgotten this client, is as good as a new epoch.
    if (epoch !== this.#epoch || newlyAnswered < 0 || newlyAnswered > this.#everSent) {
      this.#epoch = epoch;
      this.#answeredThrough = Number(ack.through);
      this.#everSent = 0;
    }
    this.#limits = limits;
    this.#connected = true;
    this.#inFlight = 0;
    this.#changed();
    return this.acknowledge(ack);
  }

  /** Returns the answers that no earlier Ack gave. */
  acknowledge({ through, outcomes, revision, forgotten }: v1.Ack): Answer[] {
    // It may cover more than this connection has sent: the server was still committing the last one's edits.
    const count = clamp(Number(through) - this.#answeredThrough, 0, this.#everSent);
    const firstNumber = this.#answeredThrough + 1;
    this.#answeredThrough += count;
    this.#everSent -= count;
    this.#inFlight = Math.max(this.#inFlight - count, 0);

    const byNumber = new Map(outcomes.map((outcome) => [Number(outcome.number), outcome]));
    return this.#pending.splice(0, count).map((pending, index) => {
      const number = firstNumber + index;
      const usualNotice = number <= forgotten ? forgottenNotice : "";
      const { refusal, notice = usualNotice, object = 0n } = byNumber.get(number) ?? {};
      return this.#settle(pending, {
        refusal: refusal && new RefusalError(refusal),
        notice,
        object,
        revision,
      });
    });
  }

  /** Refuses every pending edit, once the connection has ended for good. */
  abandon(refusal: RefusalError): Answer[] {
    return this.#pending.splice(0).map((pending) => this.#settle(pending, refusedOutcome(refusal)));
  }

  /** -1 if there is none. It goes past a Begin and an End that have nothing between them. */
  #startOfLastGesture(): number {
    const actions = this.#pending.map(({ action }) => action);
    while (actions.at(-1) === "end" && actions.at(-2) === "begin") actions.length -= 2;
    if (actions.at(-1) === "end") return actions.lastIndexOf("begin");
    return unwithdrawable.includes(actions.at(-1)) ? -1 : actions.length - 1;
  }

  #changed(): void {
    this.#version.value = this.#version.peek() + 1;
  }

  #settle({ ticket, encoded, action, resolve }: Pending, outcome: EditOutcome): Answer {
    this.#pendingBytes -= encoded.length;
    if (!brackets.includes(action)) this.#unsent.value = this.#unsent.peek() - 1;
    this.#changed();
    resolve(outcome);
    return { ...outcome, ticket };
  }
}

export function refusedOutcome(refusal: RefusalError): EditOutcome {
  return { refusal, notice: "", object: 0n, revision: 0n };
}

function editIn(encoded: Uint8Array): v1.Edit {
  return create(v1.EditSchema, fromBinary(v1.EditsSchema, encoded).edits[0]);
}

function tooLarge(message: string): RefusalError {
  return new RefusalError({ code: v1.Refusal_Code.TOO_LARGE, message });
}
