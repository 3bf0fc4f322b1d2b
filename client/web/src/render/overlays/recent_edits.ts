import { contains } from "@cotile/sdk/geometry";
import { signal } from "@preact/signals";
import type { MapSession } from "../../engine/session";
import type { Effect } from "../../gen/bridge_pb";
import type { Camera } from "../camera";
import { cellsInView, isFarOut } from "../detail";
import { colours, type Painter } from "../painter";

const lingerMs = 3_000;
const effectsMax = 2_000;

/** Outlines one's own edits where the map cannot show them: from far away, or on land that has not loaded. */
export class RecentEdits {
  readonly #effects = signal<readonly Effect[]>([]);
  readonly stop: () => void;

  constructor(session: MapSession, camera: Camera) {
    this.stop = session.replica.predictedWrites.on(async ({ effect, outcome }) => {
      if (!isFarOut(session, camera) && contains(session.replica.held.peek(), cellsInView(session, camera)))
        return;
      this.#effects.value = [...this.#effects.peek(), effect].slice(-effectsMax);
      const { refusal } = await outcome;
      const drop = () => (this.#effects.value = this.#effects.peek().filter((other) => other !== effect));
      setTimeout(drop, refusal ? 0 : lingerMs);
    });
  }

  draw(painter: Painter) {
    const effects = this.#effects.value;
    if (effects.length === 0) return;
    painter.borders(effects.flatMap(({ footprints }) => footprints));
    for (const object of effects.flatMap(({ placed }) => placed)) painter.frame(object, colours.hover);
  }
}
