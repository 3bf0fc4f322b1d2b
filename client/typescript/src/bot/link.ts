// Lets a bot wait on a session, and decides when to give up on it.

import { type RefusalError, UnreachableError } from "../errors.js";
import type { ConnectionState } from "../session/connection.js";
import type { Session } from "../session/session.js";

/** A longer timer would fire at once. */
const timerMsMax = 2 ** 31 - 1;

export class Link {
  readonly #patienceMs: number;
  #waiters: (() => void)[] = [];
  #patienceTimer?: ReturnType<typeof setTimeout>;
  #failure?: RefusalError;

  readonly session: Session;

  constructor(session: Session, patienceMs: number) {
    this.session = session;
    this.#patienceMs = Math.min(patienceMs, timerMsMax);
    session.connection.subscribe((state) => this.#follow(state));
  }

  /** Why it has ended, once it has. */
  get failure(): RefusalError | undefined {
    return this.#failure;
  }

  /** Rejects if the link has ended, or ends first. */
  async until(condition: () => boolean): Promise<void> {
    while (!this.#failure && !condition()) await new Promise<void>((resolve) => this.#waiters.push(resolve));
    if (this.#failure) throw this.#failure;
  }

  /** Has each waiter look at its condition again. */
  wake(): void {
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  #follow(state: ConnectionState): void {
    const { server } = this.session.api;
    if (state.kind === "ended") {
      clearTimeout(this.#patienceTimer);
      this.#failure ??= state.reason;
      this.wake();
    } else if (state.kind === "online") {
      clearTimeout(this.#patienceTimer);
    } else if (state.kind === "offline") {
      const wasWelcomed = this.session.member.peek() !== undefined;
      const message = wasWelcomed
        ? `The connection to ${server} broke, and did not come back. Unanswered edits may not be saved.`
        : `Cannot connect to ${server}. Check the address, and that the server runs. A page on another site needs --allow-origin.`;
      const giveUp = () => this.session.close(new UnreachableError(message));
      this.#patienceTimer = setTimeout(giveUp, wasWelcomed ? this.#patienceMs : 0);
    }
  }
}
