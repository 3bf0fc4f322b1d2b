import { isProject } from "@cotile/sdk";
import type { Point } from "@cotile/sdk/geometry";
import type { Thread, ThreadList } from "@cotile/sdk/messages";
import { computed, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";

/** What the card on the map shows: a thread, or the place in map pixels where one is being started. */
type Focus = { readonly thread: bigint } | { readonly draft: Point };

/** A map's threads of comments, kept up to date. */
export class Comments {
  readonly #session: MapSession;
  readonly #list = signal<ThreadList>();
  #requests = 0;

  readonly focus = signal<Focus>();
  readonly showsResolved = signal(false);
  /** Why the last attempt to fetch them failed. */
  readonly error = signal<unknown>();

  readonly threads = computed(() => this.#list.value?.threads ?? []);
  readonly unread = computed(() => this.#list.value?.unread ?? 0);

  readonly openThread = computed(() => {
    const focus = this.focus.value;
    return focus && "thread" in focus ? this.threads.value.find(({ id }) => id === focus.thread) : undefined;
  });

  readonly draft = computed(() => {
    const focus = this.focus.value;
    return focus && "draft" in focus ? focus.draft : undefined;
  });

  readonly shown = computed(() =>
    this.threads.value.filter(
      (thread) => !thread.resolved || this.showsResolved.value || thread === this.openThread.value,
    ),
  );

  constructor(session: MapSession) {
    this.#session = session;
    if (this.isOffered) session.commentsChanged.on(() => this.#reload());
  }

  /** Libraries and named versions have no comments. */
  get isOffered(): boolean {
    return !isProject(this.#session.name.peek()) && !this.#session.namedVersion;
  }

  get hasCard(): boolean {
    return !!(this.openThread.value ?? this.draft.value);
  }

  open(thread: bigint): void {
    this.focus.value = { thread };
  }

  close(): void {
    this.focus.value = undefined;
  }

  async start(at: Point, text: string): Promise<void> {
    const { id } = await this.#session.review.startThread(at, text);
    await this.#reload();
    this.open(id);
  }

  /** The server tells nobody of this, so the counts are fetched again here. */
  async markRead({ id, comments }: Thread): Promise<void> {
    await this.#session.review.changeThread(id, { readThrough: comments.at(-1)?.id });
    await this.#reload();
  }

  async #reload(): Promise<void> {
    const request = ++this.#requests;
    try {
      const list = await this.#session.review.threads();
      if (request !== this.#requests) return;
      this.#list.value = list;
      this.error.value = undefined;
    } catch (error) {
      this.error.value = error;
    }
  }
}
