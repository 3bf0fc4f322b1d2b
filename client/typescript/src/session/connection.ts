// One WebSocket at a time. It notices when the socket has died, and reconnects with a growing delay.

import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { batch, type ReadonlySignal, signal } from "@preact/signals-core";
import { RefusalError, UnreachableError } from "../errors.js";
import { ClientMessageSchema, Refusal_Code, type ServerMessage, ServerMessageSchema } from "../messages.js";

export type ConnectionState =
  | { readonly kind: "connecting" | "online" | "offline" }
  | { readonly kind: "ended"; readonly reason: RefusalError };

export type ClientMessageKind = MessageInitShape<typeof ClientMessageSchema>["kind"];

/** What is used of a WebSocket. A browser's fits, and so does that of the `ws` package. */
export interface Socket {
  binaryType: string;
  onopen: ((event: never) => void) | null;
  onmessage: ((event: never) => void) | null;
  onclose: ((event: never) => void) | null;
  send(frame: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface ConnectionOwner {
  openSocket(url: URL): Socket;
  /** Asked before each attempt. It may reject with a RefusalError. */
  url(): Promise<URL>;
  hello(): ClientMessageKind;
  /** `frame` is the message as it came. */
  receive(message: ServerMessage, frame: Uint8Array): void;
  /** The server has said why it cannot serve this client just now. Another attempt follows. */
  unavailable(message: string): void;
  /** The socket has closed. With a reason, the connection has ended and no attempt follows. */
  lost(reason?: RefusalError): void;
}

// Their sum is the longest that a dead socket usually goes unnoticed.
const quietMsBeforePing = 3_000;
const answerMsMin = 5_000;

const openMsMax = 20_000;
/** A socket tells nothing of a message until all of it has come, and a large outline on a slow link takes minutes. */
const messageMsMax = 300_000;
const retryMsMin = 250;
const retryMsMax = 5_000;

export class Connection {
  readonly #state = signal<ConnectionState>({ kind: "connecting" });
  readonly #owner: ConnectionOwner;
  #socket?: Socket;
  /** Counts closings, so that an attempt that was given up while it waited for its URL goes no further. */
  #closings = 0;
  /** The next ping, the deadline for an answer or the next attempt: only one is ever due. */
  #timer?: ReturnType<typeof setTimeout>;
  #retryMs = retryMsMin;
  /** It doubles with each ping that times out, since the answer may be behind a large message. */
  #answerMs = answerMsMin;

  readonly state: ReadonlySignal<ConnectionState> = this.#state;

  constructor(owner: ConnectionOwner) {
    this.#owner = owner;
  }

  get online(): boolean {
    return this.#state.peek().kind === "online";
  }

  connect(): void {
    const closings = this.#closings;
    this.#owner.url().then(
      (url) => closings === this.#closings && this.#open(url),
      (reason) => closings === this.#closings && this.#failed(reason),
    );
    this.#after(openMsMax, () => this.reconnect());
  }

  /** Drops the message while offline. Whatever must arrive is sent again after the next welcome. */
  send(kind: ClientMessageKind): void {
    this.sendFrame(encode(kind));
  }

  sendFrame(frame: Uint8Array<ArrayBuffer>): void {
    if (this.online) this.#socket?.send(frame);
  }

  reconnect(): void {
    this.#close();
    // The jitter keeps all clients from reconnecting at once after the server restarts.
    this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.connect());
    this.#retryMs = Math.min(2 * this.#retryMs, retryMsMax);
    if (this.#state.peek().kind !== "offline") this.#state.value = { kind: "offline" };
    this.#owner.lost();
  }

  end(reason: RefusalError): void {
    this.#close();
    this.#state.value = { kind: "ended", reason };
    this.#owner.lost(reason);
  }

  #open(url: URL): void {
    url.protocol = url.protocol.replace("http", "ws");
    const socket = this.#owner.openSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(encode(this.#owner.hello()));
      this.#after(messageMsMax, () => this.reconnect());
    };
    socket.onmessage = ({ data }: { data: ArrayBuffer }) => this.#receive(new Uint8Array(data));
    socket.onclose = () => this.reconnect();
    this.#socket = socket;
  }

  // Ending drops the unsent edits, so only the server's own refusal ends it, never a proxy's or a Wi-Fi portal's page.
  #failed(reason: unknown): void {
    if (!(reason instanceof RefusalError) || reason instanceof UnreachableError) {
      this.reconnect();
    } else if (reason.code === Refusal_Code.UNAVAILABLE) {
      this.#owner.unavailable(reason.message);
      this.reconnect();
    } else {
      this.end(reason);
    }
  }

  #receive(frame: Uint8Array): void {
    const message = fromBinary(ServerMessageSchema, frame);
    const { kind } = message;
    if (kind.case === "goodbye") {
      // The client id is random, so what replaced this socket was our own late hello on an abandoned one.
      if (kind.value.code === Refusal_Code.ALREADY_EXISTS) this.reconnect();
      else this.#failed(new RefusalError(kind.value));
      return;
    }
    // A welcome does not reset the delay, or a server that fails right after each one would be hammered.
    if (kind.case === "pong" || kind.case === "ack") this.#retryMs = retryMsMin;
    if (kind.case === "pong") this.#answerMs = answerMsMin;
    this.#after(quietMsBeforePing, () => this.#ping());
    batch(() => {
      if (kind.case === "welcome") this.#state.value = { kind: "online" };
      this.#owner.receive(message, frame);
    });
  }

  // Silence proves nothing in a hidden tab, whose timers run late. Only an unanswered ping does.
  #ping(): void {
    this.send({ case: "ping", value: {} });
    this.#after(this.#answerMs, () => {
      this.#answerMs = Math.min(2 * this.#answerMs, messageMsMax);
      this.reconnect();
    });
  }

  #after(delayMs: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  #close(): void {
    this.#closings++;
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
