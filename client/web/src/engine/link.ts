// The socket: it connects, notices when it has died, and connects again.

import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { batch, type ReadonlySignal, signal } from "@preact/signals";
import { Refusal_Code } from "../gen/cotile/v1/access_pb";
import { ClientMessageSchema, type ServerMessage, ServerMessageSchema } from "../gen/cotile/v1/socket_pb";
import { RefusalError, UnreachableError } from "./api";

export type LinkState =
  | { readonly kind: "connecting" }
  | { readonly kind: "online" }
  | { readonly kind: "offline" }
  | { readonly kind: "ended"; readonly reason: RefusalError };

export type ClientMessageKind = MessageInitShape<typeof ClientMessageSchema>["kind"];

export interface LinkUser {
  /** Asked before each attempt. It may reject with a RefusalError. */
  url(): Promise<URL>;
  hello(): ClientMessageKind;
  receive(message: ServerMessage): void;
  /** The server says why it cannot serve this page just now. Another attempt follows. */
  putOff(message: string): void;
  /** With a reason, no attempt follows. */
  lost(reason?: RefusalError): void;
}

// Together they are the longest that a dead link goes unnoticed.
const quietMsBeforePing = 3_000;
const answerMsMax = 5_000;

const welcomeMsMax = 20_000;
const retryMsMin = 250;
const retryMsMax = 5_000;

export class Link {
  readonly #state = signal<LinkState>({ kind: "connecting" });
  readonly #user: LinkUser;
  #socket?: WebSocket;
  /** Tells whether an attempt was given up while it waited for its URL. */
  #hangUps = 0;
  /** The next ping, the deadline for an answer or the next attempt: only one is ever due. */
  #timer?: ReturnType<typeof setTimeout>;
  #retryMs = retryMsMin;

  readonly state: ReadonlySignal<LinkState> = this.#state;

  constructor(user: LinkUser) {
    this.#user = user;
  }

  get online(): boolean {
    return this.#state.peek().kind === "online";
  }

  connect(): void {
    const hangUps = this.#hangUps;
    this.#user.url().then(
      (url) => hangUps === this.#hangUps && this.#open(url),
      (reason) => hangUps === this.#hangUps && this.#failed(reason),
    );
    this.#after(welcomeMsMax, () => this.reconnect());
  }

  /** While offline it is dropped: whoever needs it to arrive sends it again at the next welcome. */
  send(kind: ClientMessageKind): void {
    this.sendFrame(encode(kind));
  }

  sendFrame(frame: Uint8Array<ArrayBuffer>): void {
    if (this.online) this.#socket?.send(frame);
  }

  reconnect(): void {
    this.#hangUp();
    // The jitter keeps a team from coming back in step after a restart.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.connect());
    this.#retryMs = Math.min(2 * this.#retryMs, retryMsMax);
    if (this.#state.peek().kind !== "offline") this.#state.value = { kind: "offline" };
    this.#user.lost();
  }

  end(reason: RefusalError): void {
    this.#hangUp();
    this.#state.value = { kind: "ended", reason };
    this.#user.lost(reason);
  }

  #open(url: URL): void {
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(encode(this.#user.hello()));
    socket.onmessage = (event) => this.#receive(fromBinary(ServerMessageSchema, new Uint8Array(event.data)));
    socket.onclose = () => this.reconnect();
    this.#socket = socket;
  }

  // Ending drops the unsent edits, so a Wi-Fi's sign-in page in place of the server's answer must not.
  #failed(reason: unknown): void {
    if (!(reason instanceof RefusalError) || reason instanceof UnreachableError) {
      this.reconnect();
    } else if (reason.code === Refusal_Code.UNAVAILABLE) {
      this.#user.putOff(reason.message);
      this.reconnect();
    } else {
      this.end(reason);
    }
  }

  #receive(message: ServerMessage): void {
    const { kind } = message;
    if (kind.case === "goodbye") {
      // Our client id is random, so only a late hello on a link that we had given up can have taken it.
      if (kind.value.code === Refusal_Code.ALREADY_EXISTS) this.reconnect();
      else this.#failed(new RefusalError(kind.value));
      return;
    }
    // A welcome alone proves little: a server that fails right after each one must not be hammered.
    if (kind.case === "pong" || kind.case === "ack") this.#retryMs = retryMsMin;
    this.#after(quietMsBeforePing, () => this.#ping());
    batch(() => {
      if (kind.case === "welcome") this.#state.value = { kind: "online" };
      this.#user.receive(message);
    });
  }

  // Silence proves nothing in a hidden tab, whose timers run late. Only an unanswered ping does.
  #ping(): void {
    this.send({ case: "ping", value: {} });
    this.#after(answerMsMax, () => this.reconnect());
  }

  #after(delayMs: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  #hangUp(): void {
    this.#hangUps++;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}

function encode(kind: ClientMessageKind): Uint8Array<ArrayBuffer> {
  return toBinary(ClientMessageSchema, create(ClientMessageSchema, { kind }));
}
