import { equals } from "@bufbuild/protobuf";
import {
  type Conflict,
  type Difference,
  DifferenceSchema,
  MergeFork_Side,
  type PreparedMerge,
} from "@cotile/sdk/messages";
import { computed, signal } from "@preact/signals";
import { applyPrepared } from "../engine/merging";
import type { MapSession } from "../engine/session";

const triesMax = 10;

/** One fork on its way into the map that it came from, with the side chosen for each conflict. */
export class ForkMerge {
  readonly #session: MapSession;
  readonly #choices = signal<Readonly<Record<string, MergeFork_Side>>>({});
  readonly #currentKey = signal<string>();

  readonly conflicts = signal<readonly Conflict[]>([]);
  /** The conflict whose card is on the map. */
  readonly current = computed(() => this.conflicts.value.find(({ key }) => key === this.#currentKey.value));
  readonly unsettled = computed(() => this.conflicts.value.filter((conflict) => !this.choiceFor(conflict)));

  constructor(
    session: MapSession,
    readonly fork: string,
  ) {
    this.#session = session;
  }

  /** Without the choices, so that a conflict stays listed once it is settled. */
  async preview(): Promise<PreparedMerge> {
    const prepared = await this.#session.review.prepareMerge(this.fork, { preview: true });
    this.conflicts.value = prepared.conflicts;
    return prepared;
  }

  show(conflict: Conflict | undefined): void {
    this.#currentKey.value = conflict?.key;
  }

  choiceFor({ key }: Conflict): MergeFork_Side {
    return this.#choices.value[key] ?? MergeFork_Side.NEITHER;
  }

  choose(conflicts: readonly Conflict[], side: MergeFork_Side): void {
    const chosen = Object.fromEntries(conflicts.map(({ key }) => [key, side]));
    this.#choices.value = { ...this.#choices.value, ...chosen };
  }

  /** Resolves with whether the fork had anything new. It merges only what `preview` has shown. */
  async apply(shown: Difference): Promise<boolean> {
    const { api, review } = this.#session;
    for (let tries = 0; tries < triesMax; tries++) {
      const { difference } = await this.preview();
      if (!difference || !equals(DifferenceSchema, difference, shown))
        throw new Error("The fork or the map has just changed, so nothing was merged. Look at it again.");
      const prepared = await review.prepareMerge(this.fork, { choices: this.#choices.value });
      if (prepared.conflicts.length > 0)
        throw new Error(
          "Someone's edit has made a new conflict, so nothing was merged. Choose a side for it.",
        );
      if (prepared.change === 0n) return false;
      if (await applyPrepared(api, prepared)) {
        this.#choices.value = {};
        return true;
      }
    }
    throw new Error("The map's layers or art keep changing, so nothing was merged. Try again.");
  }
}
