import { bottomOf, intersection, isEmpty, type Point, type Rect } from "@cotile/sdk/geometry";
import { ChangeObject_Stacking, type MapObject } from "@cotile/sdk/messages";
import { batch, computed, signal } from "@preact/signals";
import type { MapSession } from "../engine/session";
import { changeEdit, type ObjectChange } from "./edits";
import { Gesture, submitTogether } from "./gesture";
import { moveEdits, offsetWithinMap } from "./scenery";

/** An area of cells or some scenery, never both. Each change to the scenery is one step of undo. */
export class Selection {
  private readonly cells = signal<Rect | undefined>(undefined);
  private readonly ids = signal<ReadonlySet<bigint>>(new Set());
  private readonly nudges: Gesture;

  constructor(private readonly session: MapSession) {
    this.nudges = new Gesture(session);
  }

  readonly area = computed<Rect | undefined>(() => {
    const bounds = this.session.outline.value?.bounds;
    const area = bounds && this.cells.value && intersection(this.cells.value, bounds);
    return area && !isEmpty(area) ? area : undefined;
  });

  /** Those that still exist and show. */
  readonly objects = computed<readonly MapObject[]>(() => {
    if (this.ids.value.size === 0) return [];
    const { map, replica } = this.session;
    replica.version.value; // Reading it subscribes to it.
    const shown = new Set(map.shownLayers().map((layer) => layer.id));
    return [...this.ids.value].flatMap((id) => map.object(id) ?? []).filter(({ layer }) => shown.has(layer));
  });

  readonly isEmpty = computed(() => !this.area.value && this.objects.value.length === 0);

  /** The selected object, if it is the only one and has points. */
  readonly path = computed(() => {
    const [first, second] = this.objects.value;
    return first?.points.length && !second ? first : undefined;
  });

  has(id: bigint): boolean {
    return this.ids.value.has(id);
  }

  selectArea(cells: Rect | undefined) {
    this.set(cells, []);
  }

  selectObjects(ids: readonly bigint[]) {
    this.set(undefined, ids);
  }

  toggle(id: bigint) {
    const others = [...this.ids.value].filter((other) => other !== id);
    this.selectObjects(this.has(id) ? others : [...others, id]);
  }

  clear() {
    this.set(undefined, []);
  }

  change(change: ObjectChange) {
    this.changeEach(() => change);
  }

  /** They keep their order among themselves. */
  restack(stacking: ChangeObject_Stacking) {
    const backToFront = [...this.objects.value].sort((a, b) => a.z - b.z || bottomOf(a) - bottomOf(b));
    const objects = stacking === ChangeObject_Stacking.FRONT ? backToFront : backToFront.reverse();
    submitTogether(
      this.session,
      objects.map(({ id }) => changeEdit(id, { stacking })),
    );
  }

  flip(axis: "flipX" | "flipY") {
    this.changeEach((object) => ({ [axis]: !object[axis] }));
  }

  /** Nudges are one gesture until `endNudges`, so a held key is one step of undo. */
  nudge(pixels: Point) {
    const offset = offsetWithinMap(this.session, this.objects.value, pixels);
    if (offset.x !== 0 || offset.y !== 0) this.nudges.add(moveEdits(this.objects.value, offset));
  }

  endNudges() {
    this.nudges.end();
  }

  changeEach(changeOf: (object: MapObject) => ObjectChange) {
    const edits = this.objects.value.map((object) => changeEdit(object.id, changeOf(object)));
    submitTogether(this.session, edits);
  }

  private set(cells: Rect | undefined, ids: readonly bigint[]) {
    batch(() => {
      this.cells.value = cells;
      this.ids.value = new Set(ids);
    });
  }
}
