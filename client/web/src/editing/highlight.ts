import { RefusalError, type Work } from "@cotile/sdk";
import type { Touched } from "@cotile/sdk/messages";
import { batch, computed, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { marksOf } from "../render/overlays/marks";
import type { Painter } from "../render/painter";

const colour = "#ff8ad8";
const wash = "#ffd6f247";

/** Shows on the map what some past work touched. */
export class Highlight {
  readonly work = signal<Work | undefined>(undefined);
  /** Absent until the server has answered. */
  readonly touched = signal<Touched | undefined>(undefined);
  readonly marks = computed(() => this.touched.value && marksOf(this.session, this.touched.value));

  constructor(
    private readonly session: MapSession,
    private readonly notify: (message: string) => void,
  ) {}

  show(work: Work) {
    this.choose(work);
    return this.refresh();
  }

  async refresh() {
    const work = this.work.peek();
    if (!work) return;
    try {
      const touched = await this.session.history.touched(work);
      if (this.work.peek() === work) this.touched.value = touched;
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      if (this.work.peek() === work) this.notify(error.plainMessage);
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
      this.touched.value = undefined;
    });
  }
}
