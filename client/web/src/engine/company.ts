// Who else is on the map, and telling them where this page is.

import { type ReadonlySignal, signal } from "@preact/signals";
import type { Member } from "../gen/cotile/v1/access_pb";
import type { Company } from "../gen/cotile/v1/presence_pb";
import type { Point, Rect } from "./geometry";
import type { Link } from "./link";
import { Throttle } from "./throttle";

/** In cells, with fractions. */
export interface Whereabouts {
  readonly cursor?: Point;
  readonly viewport?: Rect;
}

export interface Presence extends Whereabouts {
  /** A companion whose whereabouts to hear of wherever they are. */
  readonly follow?: number;
}

/** One other connection. Their whereabouts are absent while they are out of sight. */
export interface Companion extends Whereabouts {
  readonly id: number;
  readonly member: Member;
}

const presenceIntervalMs = 50;

export class Companions {
  readonly #list = signal<readonly Companion[]>([]);
  readonly #throttle: Throttle;
  #presence: Presence = {};

  readonly list: ReadonlySignal<readonly Companion[]> = this.#list;

  constructor(link: Link) {
    this.#throttle = new Throttle(presenceIntervalMs, () =>
      link.send({ case: "presence", value: this.#presence }),
    );
  }

  announce(presence: Presence = this.#presence): void {
    this.#presence = presence;
    this.#throttle.request();
  }

  receive({ arrived, left, whereabouts }: Company): void {
    const byId = new Map(this.#list.peek().map((companion) => [companion.id, companion]));
    for (const { id, member } of arrived) {
      if (member) byId.set(id, { id, member });
    }
    for (const id of left) byId.delete(id);
    for (const { visitor, cursor, viewport } of whereabouts) {
      const companion = byId.get(visitor);
      if (companion) byId.set(visitor, { ...companion, cursor, viewport });
    }
    this.#list.value = [...byId.values()];
  }

  forget(): void {
    this.#list.value = [];
  }
}
