// A client's unanswered edits, resent until the server has taken each exactly once.
//
// An edit has two numbers. Its ticket (1, 2, 3 and so on) is for the caller, and never changes.
// Its number on the wire changes if the server loses its count, as when a backup is restored.

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { EditInit } from "../edits.js";
import { RefusalError } from "../errors.js";
import { clamp } from "../geometry.js";
import * as v1 from "../messages.js";
import { EditsFrame } from "./edits_frame.js";

export interface EditOutcome {
  /** If present, the edit changed nothing. */
  readonly refusal?: RefusalError;
  readonly notice: string;
  /** The id that the server chose for a placed object, or the first that a paste made; 0 if there is none. */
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
  readonly reusedNumbers: boolean;
  readonly answeredThrough: number;
  readonly edits: readonly SavedEdit[];
}

type Action = v1.Edit["action"]["case"];

export interface EncodedEdit extends Pick<SavedEdit, "encoded"> {
  readonly action: Action;
  /** These two are set for a dab, in place of its own point. Like dabs share their bytes, so that a Pack lists them once. */
  readonly x?: number;
  readonly y?: number;
}

export type AnswerListener = (outcome: EditOutcome) => void;

interface Pending extends SavedEdit, EncodedEdit {
  readonly resolve: AnswerListener;
}

/** These are no step of undo, or not one that can be left unsent. */
const unwithdrawable: readonly Action[] = ["begin", "undo", "redo", "revert", "lock", "unlock"];

/** Room in a message for the fields round an edit. */
const envelopeBytes = 64;
const pendingBytesMax = 64 * 2 ** 20;
const forgottenNotice = "The server no longer knows whether it refused some of your edits. Check the map.";

export class Outbox {
  readonly #unsent = signal(0);
  readonly #version = signal(0);
  /** Oldest first. */
  readonly #pending: Pending[] = [];
  #pendingBytes = 0;
  #unsentCount = 0;
  #lastTicket = 0;
  /** The wire number of the last edit that was answered. The pending edits count on from it. */
  #answeredThrough = 0;
  /** How many pending edits were sent on this connection. */
  #inFlight = 0;
  /** How many were sent on any connection, under the numbers that they have now. */
  #everSent = 0;
  #epoch = "";
  #reusedNumbers = false;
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
    this.#reusedNumbers = saved.reusedNumbers;
    this.#answeredThrough = saved.answeredThrough;
    this.assumeSent();
  }

  save(): SavedOutbox {
    const edits = this.#pending.map(({ ticket, encoded }) => ({ ticket, encoded }));
    return {
      epoch: this.#epoch,
      reusedNumbers: this.#reusedNumbers,
      answeredThrough: this.#answeredThrough,
      edits,
    };
  }

  /** For when another outbox may have sent what this one has saved. */
  assumeSent(): void {
    this.#everSent = this.#pending.length;
    this.#changed();
  }

  add(edit: v1.Edit): { ticket: number; outcome: Promise<EditOutcome> } | RefusalError {
    const added = encodeEdit(edit);
    const refusal = this.refusalOf(added);
    if (refusal) return refusal;
    if (this.#pendingBytes + added.encoded.length > pendingBytesMax) {
      return tooLarge("Too many edits are waiting to be sent. Go on once they have been saved.");
    }
    const outcome = new Promise<EditOutcome>((resolve) => this.push(added, resolve));
    this.#changed();
    return { ticket: this.#lastTicket, outcome };
  }

  /** Why the edit can never be sent, if so. */
  refusalOf({ encoded }: EncodedEdit): RefusalError | undefined {
    if (!this.#limits || encoded.length + envelopeBytes <= this.#limits.messageBytes) return undefined;
    return tooLarge("The edit is too large to send. Make it in smaller parts.");
  }

  /**
   * Takes the edit however many are waiting. The caller asks `refusalOf` first, and pauses while it `isFull`.
   * The signals show it only after the next other change, since a bot pushes far more often than they are read.
   */
  push({ encoded, action, x, y }: EncodedEdit, resolve: AnswerListener): void {
    this.#pending.push({ ticket: ++this.#lastTicket, encoded, action, x, y, resolve });
    this.#pendingBytes += encoded.length;
    if (!isBracket(action)) this.#unsentCount++;
  }

  /** Like `push`, but ahead of the others. That is safe only just after a welcome that `renumbers`. */
  pushFirst(edit: EncodedEdit, resolve: AnswerListener): void {
    this.push(edit, resolve);
    const pending = this.#pending.pop() as Pending;
    this.#pending.unshift({ ...pending, ticket: 0 }); // Tickets must stay in order.
  }

  get lastTicket(): number {
    return this.#lastTicket;
  }

  hasAnswered(ticket: number): boolean {
    return (this.#pending[0]?.ticket ?? Number.POSITIVE_INFINITY) > ticket;
  }

  get isFull(): boolean {
    return (
      this.#pending.length > (this.#limits?.unacknowledgedEdits ?? 0) || this.#pendingBytes > pendingBytesMax
    );
  }

  /**
   * Turns each pending undo and redo into an End, which does nothing there. It keeps its number, so the step is
   * taken only if the server has it already. Returns whether there were any.
   */
  cancelSteps(): boolean {
    const { action, encoded } = encodeEdit({ action: { case: "end", value: {} } });
    const steps = this.#pending.filter((pending) => pending.action === "undo" || pending.action === "redo");
    for (const step of steps) {
      this.#pendingBytes += encoded.length - step.encoded.length;
      this.#pending[this.#pending.indexOf(step)] = { ...step, action, encoded };
    }
    this.#unsentCount -= steps.length;
    this.#unsent.value = this.#unsentCount;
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
    const withdrawn = this.#pending.splice(this.#startOfLastGesture());
    this.#refuse(withdrawn, undone);
    return withdrawn.map(({ ticket, encoded }) => ({ ticket, edit: editIn(encoded) }));
  }

  /** The next ClientMessage to send. There is none while offline, or while the server's window is full. */
  nextFrame(): Uint8Array<ArrayBuffer> | undefined {
    const sendable = Math.min(this.#pending.length, this.#limits?.unacknowledgedEdits ?? 0);
    if (!this.#connected || this.#inFlight >= sendable) return undefined;

    const confirmed = BigInt(this.#answeredThrough);
    const numbers = create(v1.EditsSchema, { first: confirmed + BigInt(this.#inFlight + 1), confirmed });
    const frame = new EditsFrame(toBinary(v1.EditsSchema, numbers));
    while (this.#inFlight < sendable && frame.add(this.#pending[this.#inFlight] as Pending)) this.#inFlight++;
    this.#everSent = Math.max(this.#everSent, this.#inFlight);
    return frame.finish();
  }

  disconnect(): void {
    this.#unsent.value = this.#unsentCount;
    this.#connected = false;
  }

  /** Whether this welcome shows that the server has lost its count of this client's edits. */
  renumbers(epoch: string, ack: v1.Ack): boolean {
    const newlyAnswered = Number(ack.through) - this.#answeredThrough;
    // A count that cannot be ours comes from an older backup, or from a server that has forgotten this client.
    // A newer backup's count holds, unless its numbers may be those of other edits.
    const isOurs = this.#epoch !== "" && newlyAnswered >= 0 && newlyAnswered <= this.#everSent;
    return !isOurs || (epoch !== this.#epoch && this.#reusedNumbers);
  }

  /** Returns the answers that were lost with the last connection. Every other edit is sent again. */
  welcome(epoch: string, ack: v1.Ack, limits: v1.Limits): Answer[] {
    if (this.renumbers(epoch, ack)) {
      this.#reusedNumbers ||= this.#epoch !== "";
      this.#answeredThrough = Number(ack.through);
      this.#everSent = 0;
    }
    this.#epoch = epoch;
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
    const forgottenThrough = Number(forgotten);
    return this.#settle(this.#pending.splice(0, count), ({ ticket }, index) => {
      const number = firstNumber + index;
      const usualNotice = number <= forgottenThrough ? forgottenNotice : "";
      const outcome = byNumber.size > 0 ? byNumber.get(number) : undefined;
      if (!outcome) return { refusal: undefined, notice: usualNotice, object: 0n, revision, ticket };
      const { refusal, notice, object } = outcome;
      return { refusal: refusal && new RefusalError(refusal), notice, object, revision, ticket };
    });
  }

  /** Refuses every pending edit, once the connection has ended for good. */
  abandon(refusal: RefusalError): Answer[] {
    return this.#refuse(this.#pending.splice(0), refusal);
  }

  /** -1 if there is none. It goes past a Begin and an End that have nothing between them. */
  #startOfLastGesture(): number {
    const actions = this.#pending.map(({ action }) => action);
    while (actions.at(-1) === "end" && actions.at(-2) === "begin") actions.length -= 2;
    if (actions.at(-1) === "end") return actions.lastIndexOf("begin");
    return unwithdrawable.includes(actions.at(-1)) ? -1 : actions.length - 1;
  }

  #changed(): void {
    this.#unsent.value = this.#unsentCount;
    this.#version.value = this.#version.peek() + 1;
  }

  #refuse(edits: readonly Pending[], refusal: RefusalError): Answer[] {
    return this.#settle(edits, ({ ticket }) => ({ ...refusedOutcome(refusal), ticket }));
  }

  #settle(edits: readonly Pending[], answerTo: (pending: Pending, index: number) => Answer): Answer[] {
    if (edits.length === 0) return [];
    const answers = edits.map((pending, index) => {
      this.#pendingBytes -= pending.encoded.length;
      if (!isBracket(pending.action)) this.#unsentCount--;
      const answer = answerTo(pending, index);
      pending.resolve(answer);
      return answer;
    });
    this.#changed();
    return answers;
  }
}

export function encodeEdit(edit: EditInit): EncodedEdit {
  const encoded = toBinary(v1.EditsSchema, create(v1.EditsSchema, { edits: [edit] }));
  return { encoded, action: edit.action?.case };
}

export function refusedOutcome(refusal: RefusalError): EditOutcome {
  return { refusal, notice: "", object: 0n, revision: 0n };
}

/** A user would not count these as edits. */
function isBracket(action: Action): boolean {
  return action === "begin" || action === "end";
}

function editIn(encoded: Uint8Array): v1.Edit {
  return create(v1.EditSchema, fromBinary(v1.EditsSchema, encoded).edits[0]);
}

function tooLarge(message: string): RefusalError {
  return new RefusalError({ code: v1.Refusal_Code.TOO_LARGE, message });
}
