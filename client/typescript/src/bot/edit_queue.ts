// A bot's side of the outbox: batching, backpressure, refusals, and gestures that the server has lost.

import { RefusalError } from "../errors.js";
import { type Edit, Refusal_Code } from "../messages.js";
import {
  type AnswerListener,
  type EditOutcome,
  type EncodedEdit,
  encodeEdit,
  refusedOutcome,
} from "../session/outbox.js";
import type { Link } from "./link.js";
import type { PlainReplica } from "./plain_replica.js";

interface OpenGesture {
  readonly begin: Edit;
  /** It spares or was refused, so it holds its edits back, and pairs nest inside it. */
  readonly guards: boolean;
}

/** A loop that never yields to the timer still sends once it has this many. */
const batchEdits = 2_048;
const resolved = Promise.resolve();

export class EditQueue {
  readonly #link: Link;
  readonly #replica: PlainReplica;
  /** As far as the server has answered, outermost first. */
  #gestures: OpenGesture[] = [];
  #batched = 0;
  #sendTimer?: ReturnType<typeof setTimeout>;
  #refusal?: RefusalError;

  /** Whether an edit that is added now joins a gesture. */
  inGesture = false;

  constructor(link: Link, replica: PlainReplica) {
    this.#link = link;
    this.#replica = replica;
    link.session.renumbered.on(() => this.#reopenGesture());
  }

  /** Without a listener, a refusal is kept for `flush`. */
  add(edit: Edit, listener?: AnswerListener): void {
    const { case: action } = edit.action;
    // Only these two are kept until their answer, as a block's numbers take far more memory than its bytes.
    const bracket = action === "begin" || action === "end" ? edit : undefined;
    if (bracket) this.inGesture = action === "begin";
    this.addEncoded(encodeEdit(edit), (outcome) => {
      if (bracket) this.#trackGesture(bracket, outcome);
      // The bot's own code runs later, so that it cannot break in on the session, or throw through it.
      if (listener) queueMicrotask(() => listener(outcome));
      else this.#keepRefusal(outcome);
    });
  }

  addEncoded(edit: EncodedEdit, listener = this.#keepRefusal): void {
    const { failure, session } = this.#link;
    if (failure) throw failure;
    const refusal = session.outbox.refusalOf(edit);
    if (refusal) {
      listener(refusedOutcome(refusal));
      return;
    }
    session.outbox.push(edit, listener);
    if (++this.#batched >= batchEdits) this.send();
    else this.#sendTimer ??= setTimeout(() => this.send(), 0);
  }

  send(): void {
    clearTimeout(this.#sendTimer);
    this.#sendTimer = undefined;
    this.#batched = 0;
    this.#link.session.sendEdits();
  }

  /** Resolves once there is room for more edits. */
  room(): Promise<void> {
    const { outbox } = this.#link.session;
    return outbox.isFull ? this.#link.until(() => !outbox.isFull) : resolved;
  }

  /** Resolves once the edits so far are answered, and the outline shows them. */
  answered(): Promise<void> {
    const { outbox } = this.#link.session;
    const { lastTicket } = outbox;
    this.send();
    return this.#link.until(() => outbox.hasAnswered(lastTicket) && !this.#replica.awaitsUpdate);
  }

  /** Like `answered`, but rejects with the first refusal that nothing has reported. */
  async flush(): Promise<void> {
    await this.answered();
    const refusal = this.#refusal;
    this.#refusal = undefined;
    if (refusal) throw refusal;
  }

  readonly #keepRefusal: AnswerListener = ({ refusal }) => {
    this.#refusal ??= refusal;
  };

  #trackGesture(edit: Edit, { refusal }: EditOutcome): void {
    const { action } = edit;
    if (action.case === "end") this.#gestures.pop();
    if (action.case !== "begin") return;
    if (!this.#gestures[0]?.guards) this.#gestures = [];
    this.#gestures.push({ begin: edit, guards: action.value.spare || refusal !== undefined });
  }

  #reopenGesture(): void {
    const [gesture] = this.#gestures.splice(0);
    if (gesture?.guards) {
      const message =
        "The server has lost track of the run, as when a backup is restored. The rest was not sent. Run it again.";
      this.#link.session.close(new RefusalError({ code: Refusal_Code.CHANGED, message }));
    } else if (gesture) {
      this.#link.session.outbox.pushFirst(encodeEdit(gesture.begin), (outcome) =>
        this.#trackGesture(gesture.begin, outcome),
      );
    }
  }
}
