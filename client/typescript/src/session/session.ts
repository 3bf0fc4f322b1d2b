import { create } from "@bufbuild/protobuf";
import { batch, computed, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import type { EditInit } from "../edits.js";
import { Emitter } from "../emitter.js";
import { RefusalError } from "../errors.js";
import type { Rect } from "../geometry.js";
import type { Api } from "../http/api.js";
import { mapPath } from "../http/client.js";
import { HistoryApi } from "../http/history_api.js";
import { ReviewApi } from "../http/review_api.js";
import * as v1 from "../messages.js";
import { Connection, type ConnectionState, type Socket } from "./connection.js";
import { type Answer, type EditOutcome, Outbox, refusedOutcome, type SavedOutbox } from "./outbox.js";
import { withKept } from "./outline_delta.js";
import { OverviewPoller } from "./overview.js";
import { type Peer, Peers, type Presence } from "./peers.js";
import type { Replica } from "./replica.js";
import { Subscription } from "./subscription.js";

/** A session's unanswered edits, as plain data that outlives it. */
export interface Unsent extends SavedOutbox {
  readonly client: string;
  readonly member: number;
  readonly mapId: bigint;
  readonly mapName: string;
}

export interface SessionOptions {
  readonly api: Api;
  readonly name: string;
  /** Opens this named version of the map instead, for reading only. */
  readonly namedVersion?: string;
  /** Sends what an earlier session left, none of it twice. Submit nothing more, as that one may still do so. */
  readonly unsent?: Unsent;
  readonly replica: Replica;
  /** For a client without a screen. It loads only what `keepLoaded` names, sends no presence unasked, and cannot `resume`. */
  readonly headless?: boolean;
  /** In a browser, `(url) => new WebSocket(url)`. */
  openSocket(url: URL): Socket;
}

/** Something to tell the user. */
export interface Notice {
  readonly kind: "refusal" | "notice";
  readonly message: string;
  readonly code?: v1.Refusal_Code;
}

const verifyIntervalMs = 15_000;

/** One open map. It connects at once, and outlives any number of broken sockets. */
export class Session {
  readonly #name = signal("");
  readonly #member = signal<v1.Member>();
  readonly #limits = signal(create(v1.LimitsSchema));
  readonly #unavailability = signal("");
  readonly #takenOver?: Unsent;
  readonly #pollers: OverviewPoller[] = [];
  readonly #connection: Connection;
  readonly #replica: Replica;
  readonly #peers: Peers;
  readonly #subscription: Subscription;
  readonly #revisionPoller: OverviewPoller;
  readonly #verifyTimer: ReturnType<typeof setInterval>;
  readonly #headless: boolean;
  #mapId?: bigint;
  #epoch = "";
  /** What the next delta changes. The replica's may be older, or show edits that are still on their way. */
  #serverOutline = create(v1.OutlineSchema);

  /** A bot adds its edits here and calls `sendEdits`, as it has no use for `submit`'s prediction and promise. */
  readonly outbox: Outbox;
  /** The server has lost its count of the edits, and any open gesture. Nothing has been sent again yet. */
  readonly renumbered = new Emitter<void>();
  /** What the server knows this session by. */
  readonly client: string;
  readonly api: Api;
  readonly history: HistoryApi;
  readonly review: ReviewApi;
  readonly name: ReadonlySignal<string> = this.#name;
  /** Empty for the current map. */
  readonly namedVersion: string;
  /** Undefined until the first welcome. */
  readonly outline: ReadonlySignal<v1.Outline | undefined>;
  /** Undefined until the first welcome. Each later one may bring other rights. */
  readonly member: ReadonlySignal<v1.Member | undefined> = this.#member;
  /** All zero until the first welcome. */
  readonly limits: ReadonlySignal<v1.Limits> = this.#limits;
  readonly peers: ReadonlySignal<readonly Peer[]>;
  readonly connection: ReadonlySignal<ConnectionState>;
  /** How many edits are not yet on the server's disk. */
  readonly unsent: ReadonlySignal<number>;
  /** Grows whenever `saveUnsent` may give something else. */
  readonly outboxVersion: ReadonlySignal<number>;
  /** Why the server has not taken them, if it has said, as when its disk is full. */
  readonly saveProblem = computed(() => (this.unsent.value > 0 ? this.#unavailability.value : ""));
  readonly notices = new Emitter<Notice>();
  /** Fetch the comments again. It also follows each welcome, since they may have changed while offline. */
  readonly commentsChanged = new Emitter<void>();

  constructor({
    api,
    name,
    namedVersion = "",
    unsent,
    replica,
    headless = false,
    openSocket,
  }: SessionOptions) {
    const client =
      unsent?.client ?? [Math.random(), Math.random()].map((share) => share.toString(36).slice(2)).join("");
    this.outbox = new Outbox(unsent);
    this.#takenOver = unsent;
    this.#headless = headless;
    this.#mapId = unsent?.mapId;
    this.client = client;
    this.unsent = this.outbox.unsent;
    this.outboxVersion = this.outbox.version;
    this.#connection = new Connection({
      openSocket,
      url: async () => api.url(`${mapPath(await this.#nameAtServer())}/socket`),
      hello: () => ({
        case: "hello",
        value: { token: api.token, client, version: namedVersion, readsDeltas: true },
      }),
      receive: (message, frame) => this.#receive(message, frame),
      unavailable: (message) => {
        this.#unavailability.value = message;
      },
      lost: (reason) => this.#lost(reason),
    });
    this.#name.value = name;
    this.#replica = replica;
    this.#peers = new Peers(this.#connection, headless ? undefined : {});
    this.#subscription = new Subscription(this.#connection, replica, this.#limits);
    if (headless) this.#subscription.dropView();
    this.#revisionPoller = this.addOverviewPoller();
    this.#verifyTimer = setInterval(
      () => this.#connection.send({ case: "verify", value: {} }),
      verifyIntervalMs,
    );

    this.api = api;
    this.history = new HistoryApi(api, () => this.#name.peek());
    this.review = new ReviewApi(api, () => this.#name.peek());
    this.namedVersion = namedVersion;
    this.outline = replica.outline;
    this.peers = this.#peers.list;
    this.connection = this.#connection.state;
    this.#connection.connect();
  }

  /** Identifies the map and its history. A copy or a restored backup of the map has another. */
  get epoch(): string {
    return this.#epoch;
  }

  /** Connects again once the member has signed back in, and sends what was unsent. */
  resume(): void {
    this.#connection.connect();
  }

  /** Unanswered edits are refused with the reason. */
  close(
    reason = new RefusalError({ code: v1.Refusal_Code.UNAVAILABLE, message: "The map was closed." }),
  ): void {
    this.#connection.end(reason);
  }

  /** The replica shows the edit at once. The promise never rejects, and a refusal goes to `notices` too. */
  submit(init: EditInit): Promise<EditOutcome> {
    const edit = create(v1.EditSchema, init);
    const state = this.connection.peek();
    return batch(() => {
      const added = state.kind === "ended" ? state.reason : this.outbox.add(edit);
      if (added instanceof RefusalError) {
        const outcome = refusedOutcome(added);
        this.#report([outcome]);
        return Promise.resolve(outcome);
      }
      this.#replica.predict(added.ticket, edit, added.outcome);
      this.#replica.publish();
      queueMicrotask(() => this.sendEdits()); // All that one event submits then travels in one message.
      return added.outcome;
    });
  }

  /** Sends as much of the outbox as the server has room for. The rest follows by itself. */
  sendEdits(): void {
    for (let frame = this.outbox.nextFrame(); frame; frame = this.outbox.nextFrame()) {
      this.#connection.sendFrame(frame);
    }
  }

  /** Reads signals. It holds only while offline, since edits are otherwise sent at once. */
  get canWithdraw(): boolean {
    this.outbox.version.value; // Reading it subscribes to it.
    return this.connection.value.kind !== "online" && this.outbox.canWithdraw;
  }

  /** Undoes the last gesture by never sending it. Returns its edits, or none if the server may have seen it. */
  withdraw(): v1.Edit[] {
    return batch(() => {
      const withdrawn = this.outbox.withdraw();
      this.#replica.withdraw(withdrawn.map(({ ticket }) => ticket));
      this.#replica.publish();
      return withdrawn.map(({ edit }) => edit);
    });
  }

  /**
   * Gives up each undo and redo that is unanswered, since it may mean other work by the time that it arrives.
   * Call it only while offline. Returns whether there were any.
   */
  cancelSteps(): boolean {
    return this.outbox.cancelSteps();
  }

  /** Undefined before the first welcome. */
  saveUnsent(): Unsent | undefined {
    const member = this.#member.peek()?.id;
    if (member === undefined || this.#mapId === undefined) return undefined;
    return {
      ...this.outbox.save(),
      client: this.client,
      member,
      mapId: this.#mapId,
      mapName: this.#name.peek(),
    };
  }

  /** Call it if another session has been given what `saveUnsent` returned. */
  assumeSent(): void {
    this.outbox.assumeSent();
  }

  /** Call it at most three times: a client may have four overviews, and the session uses one. */
  addOverviewPoller(): OverviewPoller {
    const poller = new OverviewPoller(this.#pollers.length, this.#connection);
    this.#pollers.push(poller);
    return poller;
  }

  /** Calls back at once, and soon after anyone changes the map anywhere. Returns a function that stops it. */
  followRevision(listener: () => void): () => void {
    // Updates come only for the subscribed area, but even the smallest overview is answered for any change.
    const poller = this.#revisionPoller;
    const bounds = this.outline.peek()?.bounds;
    if (bounds) poller.lookAt({ x: bounds.x, y: bounds.y, width: 1, height: 1 }, 2);
    return computed(() => poller.overview.value?.revision).subscribe(() => listener());
  }

  sendPresence(presence: Presence): void {
    this.#peers.announce(presence);
  }

  /** False if the cells exceed the server's limit on a subscription. */
  canLoad(cells: Rect): boolean {
    return this.#subscription.fits(cells);
  }

  /** Keeps these cells, and a margin round them, loaded. */
  lookAt(cells: Rect): void {
    untracked(() => this.#subscription.lookAt(cells));
  }

  /** Keeps these loaded too, wherever the view goes, until the next call. */
  keepLoaded(cells: Rect): void {
    untracked(() => this.#subscription.keep(cells));
  }

  /** Reads signals, so an effect that calls it runs again when the answer changes. */
  isLoaded(cells: Rect): boolean {
    return this.#subscription.isLoaded(cells);
  }

  /** While it is true, what is loaded may be about to go. */
  get isSubscribing(): boolean {
    return this.#subscription.awaitingArea;
  }

  /** Runs `read` once the cells are loaded. Rejects with a RefusalError if they cannot be. */
  whenLoaded<Result>(cells: Rect, read: () => Result): Promise<Result> {
    return untracked(() => this.#subscription.whenLoaded(cells, read));
  }

  // While the client was offline the map may have been renamed, and its old name given to another.
  async #nameAtServer(): Promise<string> {
    const map =
      this.#mapId === undefined
        ? await this.api.map(this.#name.peek())
        : (await this.api.projectsAndMaps()).find(({ id }) => id === this.#mapId);
    if (!map) throw mapGone();
    this.#mapId = map.id;
    return map.name;
  }

  #receive({ kind }: v1.ServerMessage, frame: Uint8Array): void {
    switch (kind.case) {
      case "welcome":
        this.#welcome(kind.value);
        break;
      case "update":
        this.#update(kind.value, frame);
        break;
      case "ack":
        this.#answer(kind.value, this.outbox.acknowledge(kind.value));
        break;
      case "checksums": {
        const positions = this.#replica.differing(kind.value);
        if (positions.length > 0) this.#connection.send({ case: "resend", value: { positions } });
        break;
      }
      case "company":
        this.#peers.receive(kind.value);
        break;
      case "overview":
        for (const poller of this.#pollers) poller.receive(kind.value);
        break;
      case "notice":
        this.notices.emit({ kind: "notice", message: kind.value });
        break;
      case "commentsChanged":
        this.commentsChanged.emit();
        break;
      case "renamed":
        this.#name.value = kind.value;
        break;
    }
    this.#replica.publish();
    this.#subscription.refresh();
    this.sendEdits();
  }

  #welcome(welcome: v1.Welcome): void {
    const { member, map, epoch, ack = create(v1.AckSchema) } = welcome;
    // All tabs share one cookie, and one member's unsent edits must not go in as another's.
    const owner = this.#member.peek()?.id ?? this.#takenOver?.member;
    if (owner !== undefined && owner !== member?.id) {
      const message = "Another member has signed in on this browser.";
      this.#connection.end(new RefusalError({ code: v1.Refusal_Code.UNAUTHENTICATED, message }));
      return;
    }
    // A server that has been set up afresh gives the same ids to other maps.
    if (this.#takenOver && this.#takenOver.epoch !== epoch && this.#takenOver.mapName !== map) {
      this.#connection.end(mapGone());
      return;
    }
    this.#member.value = member;
    this.#limits.value = welcome.limits ?? this.#limits.peek();
    this.#epoch = epoch;
    this.#name.value = map;
    this.#serverOutline = welcome.outline ?? this.#serverOutline;
    this.#replica.welcome(welcome);
    const renumbers = this.outbox.renumbers(epoch, ack);
    this.#answer(ack, this.outbox.welcome(epoch, ack, this.#limits.peek()));
    if (renumbers) this.renumbered.emit();
    this.#subscription.restart();
    this.#peers.announce();
    for (const poller of this.#pollers) poller.restart();
    this.commentsChanged.emit();
  }

  #update(update: v1.Update, frame: Uint8Array): void {
    if (update.area) this.#subscription.areaArrived();
    const outline = update.outline && withKept(update.outline, update.kept, this.#serverOutline);
    this.#serverOutline = outline ?? this.#serverOutline;
    if (!this.#replica.update({ ...update, outline, kept: [] }, frame)) this.#connection.reconnect();
  }

  #answer(ack: v1.Ack, answers: Answer[]): void {
    this.#replica.settle(answers, ack.partial);
    if (answers.length > 0 || this.unsent.peek() === 0) this.#unavailability.value = "";
    this.#report(answers);
  }

  #lost(reason?: RefusalError): void {
    this.outbox.disconnect();
    this.#peers.clear();
    this.#subscription.refresh();
    // A member who was signed out may sign in and resume, so their edits are kept.
    if (!reason || (reason.code === v1.Refusal_Code.UNAUTHENTICATED && !this.#headless)) return;

    clearInterval(this.#verifyTimer);
    const unsent = this.unsent.peek();
    this.#replica.settle(this.outbox.abandon(reason), false);
    this.#replica.publish();
    if (unsent === 0) return;
    const message = `${unsent === 1 ? "1 edit was" : `${unsent} edits were`} not saved. ${reason.plainMessage}`;
    this.notices.emit({ kind: "refusal", message, code: reason.code });
  }

  // A refused drag is dozens of edits with one reason, which is worth saying once.
  #report(outcomes: readonly EditOutcome[]): void {
    const notices = new Map<string, Notice>();
    for (const { refusal, notice } of outcomes) {
      if (refusal)
        notices.set(refusal.message, { kind: "refusal", message: refusal.plainMessage, code: refusal.code });
      if (notice) notices.set(notice, { kind: "notice", message: notice });
    }
    for (const notice of notices.values()) this.notices.emit(notice);
  }
}

function mapGone(): RefusalError {
  const message = "The map was deleted, or you no longer have access to it.";
  return new RefusalError({ code: v1.Refusal_Code.NOT_FOUND, message });
}
