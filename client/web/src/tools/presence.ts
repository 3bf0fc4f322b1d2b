import { computed, effect, signal } from "@preact/signals";
import { centreOf, type Point } from "../engine/geometry";
import type { Editor } from "./editor";
import { same } from "./points";

// The server tells of a visitor out of sight only while we follow them, so a jump is a short pursuit.
interface Pursuit {
  visitor: number;
  lasting: boolean;
  /** Where the camera was left, to tell our own panning from theirs. */
  camera: { centre: Point; zoom: number };
  spot?: Point;
}

const answerWaitMs = 3_000;

/** Tells the others where we are, and takes the camera to them. */
export class Presence {
  private readonly pursuit = signal<Pursuit | undefined>(undefined);
  readonly following = computed(() => (this.pursuit.value?.lasting ? this.pursuit.value.visitor : undefined));

  constructor(private readonly editor: Editor) {}

  attach(): () => void {
    const stops = [effect(() => this.report()), effect(() => this.pursue())];
    return () => {
      for (const stop of stops) stop();
    };
  }

  follow(visitor: number | undefined) {
    this.pursuit.value = visitor === undefined ? undefined : { visitor, lasting: true, camera: this.pose() };
  }

  jumpTo(visitor: number) {
    const pursuit = { visitor, lasting: false, camera: this.pose() };
    const name = this.companion(visitor)?.member.name;
    this.pursuit.value = pursuit;
    setTimeout(() => {
      if (this.pursuit.value !== pursuit) return;
      this.pursuit.value = undefined;
      this.editor.host.notify(`${name} is not at any place on the map just now.`);
    }, answerWaitMs);
  }

  private report() {
    const { session, camera, pointer } = this.editor;
    if (!session.outline.value) return;
    session.sendPresence({
      cursor: pointer.value && camera.spotAt(pointer.value.screen),
      viewport: camera.viewport.value,
      follow: this.pursuit.value?.visitor,
    });
  }

  private pursue() {
    const pursuit = this.pursuit.value;
    if (!pursuit) return;
    const companion = this.companion(pursuit.visitor);
    const { centre, zoom } = this.pose();
    const zoomed = zoom !== pursuit.camera.zoom;
    const panned = !zoomed && !same(centre, pursuit.camera.centre);
    if (!companion || panned) return this.follow(undefined);

    const spot = companion.viewport ? centreOf(companion.viewport) : companion.cursor;
    if (spot && (zoomed || !pursuit.spot || !same(spot, pursuit.spot))) this.editor.camera.centreOnSpot(spot);
    pursuit.spot = spot;
    pursuit.camera = this.pose();
    if (spot && !pursuit.lasting) this.follow(undefined);
  }

  private companion(visitor: number) {
    return this.editor.session.company.value.find((companion) => companion.id === visitor);
  }

  private pose(): Pursuit["camera"] {
    const { centre, zoom } = this.editor.camera;
    return { centre: centre.value, zoom: zoom.value };
  }
}
