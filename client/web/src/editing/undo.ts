import type { EditInit } from "@cotile/sdk";
import { type Edit, Refusal_Code } from "@cotile/sdk/messages";
import { batch, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import type { Notify } from "./notify";

export type Direction = "undo" | "redo";

/**
 * Undo and redo. The server takes the steps, one at a time: on a link that has silently died, nothing shows,
 * and each further press would take back older work. Offline, a gesture that was never sent is undone here.
 */
export class UndoSteps {
  /** For each undo since the last edit, newest last: the edits that it withdrew. None if the server took it. */
  private readonly undone = signal<readonly (readonly Edit[])[]>([]);
  private readonly skipped: Record<Direction, bigint[]> = { undo: [], redo: [] };
  /** The first has been sent. */
  private readonly waiting: Direction[] = [];
  private isSubmitting = false;

  constructor(
    private readonly session: MapSession,
    private readonly notify: Notify,
  ) {
    session.submitted.on(() => {
      if (this.isSubmitting) return;
      this.waiting.splice(1);
      this.undone.value = [];
    });
    session.connection.subscribe(({ kind }) => {
      if (kind === "online" || !session.cancelSteps()) return;
      this.waiting.splice(1);
      notify(
        `The connection has dropped, so your last ${this.waiting[0]} may not have happened. Check once it is back.`,
      );
    });
  }

  /** Why the step cannot be taken now, if it cannot. */
  obstacle(direction: Direction): string | undefined {
    const isLocal = direction === "undo" ? this.session.canWithdraw : !!this.undone.value.at(-1)?.length;
    if (isLocal || !this.session.isOffline) return undefined;
    return `You are offline, so you can only ${direction} what you have done since the connection dropped.`;
  }

  take(direction: Direction) {
    const withdrawn = this.undone.value.at(-1);
    if (direction === "undo" && this.session.canWithdraw) {
      this.undone.value = [...this.undone.value, this.session.withdraw()];
    } else if (direction === "redo" && withdrawn?.length) {
      this.undone.value = this.undone.value.slice(0, -1);
      this.submit(withdrawn);
    } else {
      this.waiting.push(direction);
      if (this.waiting.length === 1) void this.takeWaiting();
    }
  }

  private async takeWaiting() {
    for (let direction = this.waiting[0]; direction; direction = this.waiting[0]) {
      await this.askServer(direction);
      this.waiting.shift();
    }
  }

  private async askServer(direction: Direction) {
    const skip = this.skipped[direction];
    const undone = this.undone.value;
    const [outcome] = this.submit([{ action: { case: direction, value: { skip } } }]);
    const refusal = (await outcome)?.refusal;
    if (!refusal) {
      if (this.undone.value === undone)
        this.undone.value = direction === "undo" ? [...undone, []] : undone.slice(0, -1);
      return;
    }
    this.waiting.splice(1);
    if (refusal.step === 0n || refusal.code === Refusal_Code.UNAVAILABLE) return;
    const run = () => {
      skip.push(refusal.step);
      this.take(direction);
    };
    this.notify(refusal.plainMessage, { label: "Skip that step", run });
  }

  private submit(edits: readonly EditInit[]) {
    this.isSubmitting = true;
    const outcomes = batch(() => edits.map((edit) => this.session.submit(edit)));
    this.isSubmitting = false;
    return outcomes;
  }
}
