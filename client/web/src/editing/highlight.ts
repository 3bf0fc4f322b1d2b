import type { Work } from "@cotile/sdk";
import { batch, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { type Marks, marksOf } from "../render/overlays/marks";
import type { Painter } from "../render/painter";

const colour = "#ff8ad8";
const wash = "#ffd6f247";

/** Shows on the map what some past work touched. */
export class Highlight {
  readonly work = signal<Work | undefined>(undefined);
  /** Absent until the server has answered. */
  readonly marks = signal<Marks | undefined>(undefined);

  constructor(
    private readonly session: MapSession,
    private readonly notify: (message: string) => void,
  ) {}

  async show(work: Work) {
    this.choose(work);
    try {
      const touched = await this.session.history.touched(work);
      if (this.work.peek() === work) this.marks.value = marksOf(this.session, touched);
    } catch (error) {
      if (this.work.peek() === work) this.notify((error as Error).message);
    }
  }

  clear() {
    this.choose(undefined);
  }

  draw(painter: Painter) {
    if (this.marks.value) painter.marks(this.marks.value, colour, wash);
  }

  private choose(work: Work | undefined) {
    batch(() => {
      this.work.value = work;
      this.marks.value = undefined;
    });
  }
}
