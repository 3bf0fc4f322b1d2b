import { centreOf, type Point, samePoint } from "@cotile/sdk/geometry";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Pointer, ToolContext } from "../tools/tool";

// The server reports a peer outside our viewport only while we follow them, so a jump follows them briefly.
interface Tracking {
  peerId: number;
  /** False for a jump. */
  lasting: boolean;
  /** Where tracking last left the camera. Any other position means that the user has moved it. */
  camera: { centre: Point; zoom: number };
  spot?: Point;
}

const answerWaitMs = 3_000;

/** Tells the peers where we are, and moves the camera to a peer that we follow or jump to. */
export class Presence {
  private readonly tracking = signal<Tracking | undefined>(undefined);
  readonly following = computed(() =>
    this.tracking.value?.lasting ? this.tracking.value.peerId : undefined,
  );

  constructor(
    private readonly context: Pick<ToolContext, "session" | "camera" | "notify">,
    private readonly pointer: ReadonlySignal<Pointer | undefined>,
  ) {}

  follow(peerId: number | undefined) {
    this.tracking.value =
      peerId === undefined ? undefined : { peerId, lasting: true, camera: this.cameraState() };
  }

  jumpTo(peerId: number) {
    const tracking = { peerId, lasting: false, camera: this.cameraState() };
    const name = this.peer(peerId)?.member.name;
    this.tracking.value = tracking;
    setTimeout(() => {
      if (this.tracking.value !== tracking) return;
      this.tracking.value = undefined;
      this.context.notify(`${name} is not at any place on the map just now.`);
    }, answerWaitMs);
  }

  /** Sends our position. Run it in an effect. */
  report() {
    const { session, camera } = this.context;
    const pointer = this.pointer.value;
    if (!session.outline.value) return;
    session.sendPresence({
      cursor: pointer && camera.spotAt(pointer.screen),
      viewport: camera.viewport.value,
      follow: this.tracking.value?.peerId,
    });
  }

  /** Moves the camera to the tracked peer. Run it in an effect. */
  track() {
    const tracking = this.tracking.value;
    if (!tracking) return;
    const peer = this.peer(tracking.peerId);
    const { centre, zoom } = this.cameraState();
    const zoomed = zoom !== tracking.camera.zoom;
    const panned = !zoomed && !samePoint(centre, tracking.camera.centre);
    if (!peer || panned) return this.follow(undefined);

    const spot = peer.viewport ? centreOf(peer.viewport) : peer.cursor;
    if (spot && (zoomed || !tracking.spot || !samePoint(spot, tracking.spot)))
      this.context.camera.centreOnSpot(spot);
    tracking.spot = spot;
    tracking.camera = this.cameraState();
    if (spot && !tracking.lasting) this.follow(undefined);
  }

  private peer(peerId: number) {
    return this.context.session.peers.value.find((peer) => peer.id === peerId);
  }

  private cameraState(): Tracking["camera"] {
    const { centre, zoom } = this.context.camera;
    return { centre: centre.value, zoom: zoom.value };
  }
}
