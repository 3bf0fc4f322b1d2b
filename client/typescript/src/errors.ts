import { Refusal_Code } from "./messages.js";

/** Programs switch on the code. The message is for people, and names the cause and the remedy. */
export class RefusalError extends Error {
  override name = "RefusalError";
  readonly code: Refusal_Code;

  /** The message without flags, commands and ids, for someone at a screen. */
  readonly plainMessage: string;
  /** Of an undo or a redo: the step that cannot be taken. Put it in `skip` to go past it. */
  readonly step: bigint;

  constructor(refusal: { code: Refusal_Code; message: string; plainMessage?: string; step?: bigint }) {
    super(refusal.message);
    this.code = refusal.code;
    this.plainMessage = refusal.plainMessage || refusal.message;
    this.step = refusal.step ?? 0n;
  }
}

/** No answer came, or it came from a proxy and not from the server. */
export class UnreachableError extends RefusalError {
  override name = "UnreachableError";

  constructor(message: string) {
    super({ code: Refusal_Code.UNAVAILABLE, message });
  }
}

export function isUnauthenticated(error: unknown): error is RefusalError {
  return error instanceof RefusalError && error.code === Refusal_Code.UNAUTHENTICATED;
}
