// Who else is on the map, and telling them where this client is.

import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { Point, Rect } from "../geometry.js";
import type { Company, Member } from "../messages.js";
import { throttled } from "../throttle.js";
import type { Connection } from "./connection.js";

/** In cells, with fractions. */
export interface Position {
  readonly cursor?: Point;
  readonly viewport?: Rect;
}

export interface Presence extends Position {
  /** The id of a peer whose position is wanted even while it is outside the viewport. */
  readonly follow?: number;
}

/** Another client on the map. Its position is absent while it is outside this client's viewport. */
export interface Peer extends Position {
  readonly id: number;
  readonly member: Member;
}

const presenceIntervalMs = 50;

export class Peers {
  readonly #list = signal<readonly Peer[]>([]);
  readonly #sendSoon: () => void;
  #presence?: Presence;

  readonly list: ReadonlySignal<readonly Peer[]> = this.#list;

  /** Until it has a presence it sends none. It then hears of nobody, and others see it at its last edit. */
  constructor(connection: Connection, presence?: Presence) {
    this.#presence = presence;
    this.#sendSoon = throttled(presenceIntervalMs, () =>
      connection.send({ case: "presence", value: this.#presence ?? {} }),
    );
  }

  announce(presence = this.#presence): void {
    this.#presence = presence;
    if (presence) this.#sendSoon();
  }

  receive({ arrived, left, whereabouts }: Company): void {
    const byId = new Map(this.#list.peek().map((peer) => [peer.id, peer]));
    for (const { id, member } of arrived) {
      if (member) byId.set(id, { id, member });
    }
    for (const id of left) byId.delete(id);
    for (const { visitor, cursor, viewport } of whereabouts) {
      const peer = byId.get(visitor);
      if (peer) byId.set(visitor, { ...peer, cursor, viewport });
    }
    this.#list.value = [...byId.values()];
  }

  clear(): void {
    this.#list.value = [];
  }
}
