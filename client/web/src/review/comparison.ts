import type { MapState } from "@cotile/sdk";
import { computed, signal } from "@preact/signals";
import { MapSession } from "../engine/session";
import type { Marks } from "../render/overlays/marks";
import type { Painter } from "../render/painter";

export interface Side {
  readonly label: string;
  /** Another map, such as a fork or its origin, goes in `fork`. */
  readonly state: MapState;
}

export interface ColouredMarks {
  readonly marks: Marks;
  readonly colour: string;
  readonly wash?: string;
}

interface OpenSide {
  readonly label: string;
  readonly session: MapSession;
}

/** Marks changes on the map, and flips the view between two states of it. */
export class Comparison {
  readonly #session: MapSession;

  readonly marks = signal<readonly ColouredMarks[]>([]);
  /** Before and after, or none. */
  readonly sides = signal<readonly OpenSide[]>([]);
  readonly shownIndex = signal(1);

  /** The state in view. Unless that is the open map, it cannot be edited. */
  readonly shown = computed(() => this.sides.value[this.shownIndex.value]?.session ?? this.#session);

  constructor(session: MapSession) {
    this.#session = session;
  }

  /** Opens both sides, so that flipping is instant. Returns the function that closes them. */
  open(before: Side, after: Side, onFailure: (error: unknown) => void): () => void {
    let wanted = true;
    const opening = Promise.all([this.#openSide(before), this.#openSide(after)]).catch((error) => {
      onFailure(error);
      return [];
    });
    opening.then((sides) => {
      if (wanted) this.sides.value = sides;
    });
    return () => {
      wanted = false;
      this.sides.value = [];
      opening.then((sides) => {
        for (const { session } of sides) if (session !== this.#session) session.close();
      });
    };
  }

  flip(): void {
    this.shownIndex.value = 1 - this.shownIndex.value;
  }

  draw(painter: Painter): void {
    for (const { marks, colour, wash } of this.marks.value) painter.marks(marks, colour, wash);
  }

  async #openSide({ label, state: { version, fork } }: Side): Promise<OpenSide> {
    const { api, name } = this.#session;
    if (!version && !fork) return { label, session: this.#session };
    return { label, session: await MapSession.open(api, fork ?? name.peek(), { namedVersion: version }) };
  }
}
