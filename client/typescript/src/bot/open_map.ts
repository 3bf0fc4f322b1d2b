import { fromJson } from "@bufbuild/protobuf";
import { newObjectId } from "../edits.js";
import type { Emitter } from "../emitter.js";
import { RefusalError } from "../errors.js";
import { emptyRect, intersection, isEmpty, type Rect, union } from "../geometry.js";
import type { Api } from "../http/api.js";
import type { HistoryApi } from "../http/history_api.js";
import type { ReviewApi } from "../http/review_api.js";
import * as v1 from "../messages.js";
import type { AnswerListener, EditOutcome } from "../session/outbox.js";
import type { Peer, Presence } from "../session/peers.js";
import type { Notice, Session } from "../session/session.js";
import { Area } from "./area.js";
import { EditQueue } from "./edit_queue.js";
import type { Link } from "./link.js";
import { changeEdit, type NewObject, type ObjectChange, placeEdit } from "./object_edits.js";
import type { PlainReplica } from "./plain_replica.js";
import {
  type ArrayOptions,
  blockEdits,
  type Positioned,
  type Stroke,
  StrokeEncoder,
  stampEdits,
  type TileOptions,
} from "./terrain_edits.js";

export interface RunOptions {
  /** Leaves alone what people made by hand. */
  readonly spare?: boolean;
}

/** An area that is kept up to date. */
export interface Watch {
  /** The area as it is now, without asking the server. */
  read(): Area;
  stop(): void;
}

/**
 * A map that `connect` has opened. Each edit takes effect once, in the order of the calls, even across reconnections.
 * Awaiting one waits only for room to send more, and the next `flush`, `run` or `close` reports a refusal.
 */
export class OpenMap {
  readonly #link: Link;
  readonly #session: Session;
  readonly #replica: PlainReplica;
  readonly #edits: EditQueue;
  readonly #strokes = new StrokeEncoder();
  /** What watches and reads need. */
  readonly #wanted = new Set<Rect>();
  #presence: Presence = {};
  #closed = false;

  readonly api: Api;
  /** Gestures, blame and named versions. */
  readonly history: HistoryApi;
  /** Comments, differences and forks. */
  readonly review: ReviewApi;
  /** The server's remarks, as that a lock has trimmed a stroke. */
  readonly notices: Emitter<Notice>;
  readonly commentsChanged: Emitter<void>;

  constructor(link: Link, replica: PlainReplica) {
    const { session } = link;
    this.#link = link;
    this.#session = session;
    this.#replica = replica;
    this.#edits = new EditQueue(link, replica);
    this.api = session.api;
    this.history = session.history;
    this.review = session.review;
    this.notices = session.notices;
    this.commentsChanged = session.commentsChanged;
  }

  /** It follows a renaming. */
  get name(): string {
    return this.#session.name.peek();
  }

  /** The bounds, layers, art, types and locks. */
  get outline(): v1.Outline {
    return this.#session.outline.peek() as v1.Outline;
  }

  /** In cells. */
  get bounds(): Rect {
    const { x, y, width, height } = this.outline.bounds ?? emptyRect;
    return { x, y, width, height };
  }

  get limits(): v1.Limits {
    return this.#session.limits.peek();
  }

  paint(terrain: string, stroke: Stroke): Promise<void> {
    return this.#addStroke("paint", terrain, stroke);
  }

  /** With `terrain`, it takes away that cell terrain alone. */
  erase(stroke: Stroke, terrain = ""): Promise<void> {
    return this.#addStroke("erase", terrain, stroke);
  }

  /** Writes a rectangle of any size, row by row, as one gesture. Each value is an index into `terrains`. */
  async paintArray(values: ArrayLike<number>, options: ArrayOptions): Promise<void> {
    await this.#addAsOne([...blockEdits(values, this.#positioned(options), this.limits)]);
  }

  /** Puts plain tiles on a rectangle of any size, row by row, as one gesture. */
  async stamp(tiles: ArrayLike<number>, options: TileOptions): Promise<void> {
    await this.#addAsOne([...stampEdits(tiles, this.#positioned(options), this.limits)]);
  }

  /** Returns the new object's id. */
  async place(object: NewObject): Promise<bigint> {
    const id = newObjectId();
    await this.submit(placeEdit(id, object, this.outline));
    return id;
  }

  async changeObject(object: v1.MapObject | bigint, change: ObjectChange): Promise<void> {
    const known = typeof object === "bigint" ? this.#replica.contents.object(object) : undefined;
    await this.submit(changeEdit(known ?? object, change, this.outline));
  }

  removeObject(object: v1.MapObject | bigint): Promise<void> {
    return this.submit({ removeObject: { id: String(typeof object === "bigint" ? object : object.id) } });
  }

  /** Sends any edit, in the protocol's JSON. With a listener, a refusal goes there and nowhere else. */
  async submit(edit: v1.EditJson, onAnswer?: AnswerListener): Promise<void> {
    this.#edits.add(parseEdit(edit), onAnswer);
    await this.#edits.room();
  }

  /** Sends any edit, and waits until it is on disk. It rejects if the edit is refused. */
  async apply(edit: v1.EditJson): Promise<EditOutcome> {
    const parsed = parseEdit(edit);
    const answer = new Promise<EditOutcome>((resolve) => this.#edits.add(parsed, resolve));
    const [outcome] = await Promise.all([answer, this.#edits.answered()]);
    if (outcome.refusal) throw outcome.refusal;
    return outcome;
  }

  /** Waits until every edit so far is on disk or refused. It rejects with the first refusal. */
  flush(): Promise<void> {
    return this.#edits.flush();
  }

  /** Makes the edits of `body` one gesture, which can be reverted by its name, and then flushes. */
  async run<Result>(
    name: string,
    body: () => Result | Promise<Result>,
    { spare }: RunOptions = {},
  ): Promise<Result> {
    if (this.#edits.inGesture)
      throw new Error(`The run "${name}" cannot start inside another. Await that one first.`);
    this.#edits.add(parseEdit({ begin: { run: name, spare } }));
    let result: Result;
    try {
      result = await body();
    } finally {
      this.#edits.add(parseEdit({ end: {} }));
      await this.#edits.answered();
    }
    await this.flush();
    return result;
  }

  /** Takes back every run of this name. Returns false if there is none to take back. */
  async revert(run: string): Promise<boolean> {
    try {
      await this.apply({ revert: { run } });
      return true;
    } catch (error) {
      const nothing = [v1.Refusal_Code.NOT_FOUND, v1.Refusal_Code.NOTHING_TO_DO];
      if (error instanceof RefusalError && nothing.includes(error.code) && !this.#link.failure) return false;
      throw error;
    }
  }

  /** The cells as they are after this client's edits so far. By default it reads the whole map. */
  async read(cells?: Rect): Promise<Area> {
    await this.#edits.answered();
    const watch = await this.watch(cells ?? this.bounds);
    const area = watch.read();
    watch.stop();
    return area;
  }

  /** Resolves once the cells are loaded. `onChange` then gets a rectangle round those that may have changed. */
  async watch({ x, y, width, height }: Rect, onChange?: (changed: Rect) => void): Promise<Watch> {
    const session = this.#session;
    const cells = { x, y, width, height };
    this.#want(cells);
    await this.#link.until(
      () => session.connection.peek().kind === "online" && !session.isSubscribing && session.isLoaded(cells),
    );
    const stopListening = this.#replica.changes.on((changed) => {
      const shared = intersection(changed, cells);
      if (onChange && !isEmpty(shared)) queueMicrotask(() => onChange(shared));
    });
    return {
      read: () => {
        if (!this.#wanted.has(cells)) throw new Error("The watch has been stopped.");
        return new Area(this.#replica.contents, cells);
      },
      stop: () => {
        stopListening();
        this.#wanted.delete(cells);
        session.keepLoaded([...this.#wanted].reduce(union, emptyRect));
      },
    };
  }

  /** Shows this client's cursor to others. Its viewport chooses whose positions `watchPeers` reports. */
  setPresence(presence: Presence): void {
    this.#presence = presence;
    this.#session.sendPresence(presence);
  }

  /** Calls back at once, and whenever someone arrives, moves or leaves. Returns the function that stops it. */
  watchPeers(listener: (peers: readonly Peer[]) => void): () => void {
    this.#session.sendPresence(this.#presence);
    return this.#session.peers.subscribe((peers) => queueMicrotask(() => listener(peers)));
  }

  /** For a bot that works in callbacks. It resolves on `close`, and rejects if the connection ends otherwise. */
  async closed(): Promise<void> {
    try {
      await this.#link.until(() => false);
    } catch (error) {
      if (!this.#closed) throw error;
    }
  }

  /** Flushes, and disconnects even if that rejects. Node can then exit. */
  async close(): Promise<void> {
    if (this.#closed) return;
    try {
      await this.flush();
    } finally {
      this.#closed = true;
      this.#session.close();
    }
  }

  #want(cells: Rect): void {
    if (!Object.values(cells).every(Number.isInteger) || isEmpty(cells)) {
      throw new RangeError(
        `An area needs whole numbers and a size above 0, but is ${JSON.stringify(cells)}.`,
      );
    }
    if (isEmpty(intersection(cells, this.bounds))) {
      const message = `The area ${JSON.stringify(cells)} lies outside the map.`;
      throw new RefusalError({ code: v1.Refusal_Code.OUT_OF_BOUNDS, message });
    }
    const all = [...this.#wanted].reduce(union, cells);
    if (!this.#session.canLoad(all)) {
      const message =
        "The areas that are watched and read are together past the server's limit. Take smaller ones.";
      throw new RefusalError({ code: v1.Refusal_Code.TOO_LARGE, message });
    }
    this.#wanted.add(cells);
    this.#session.keepLoaded(all);
  }

  /** It is not async, because a promise of its own for each stroke slows a bot down. */
  #addStroke(action: "paint" | "erase", terrain: string, stroke: Stroke): Promise<void> {
    try {
      this.#edits.addEncoded(this.#strokes.encode(action, terrain, stroke));
      return this.#edits.room();
    } catch (error) {
      return Promise.reject(error);
    }
  }

  #positioned<Options extends TileOptions>(options: Options): Positioned<Options> {
    return { ...options, at: options.at ?? this.bounds };
  }

  #addAsOne(edits: v1.Edit[]): Promise<void> {
    const needsGesture = edits.length > 1 && !this.#edits.inGesture;
    if (needsGesture) this.#edits.add(parseEdit({ begin: {} }));
    for (const edit of edits) this.#edits.add(edit);
    if (needsGesture) this.#edits.add(parseEdit({ end: {} }));
    return this.#edits.room();
  }
}

/** Going through text drops the fields that are undefined, which ProtoJSON does not allow. */
function parseEdit(edit: v1.EditJson): v1.Edit {
  return fromJson(v1.EditSchema, JSON.parse(JSON.stringify(edit)));
}
