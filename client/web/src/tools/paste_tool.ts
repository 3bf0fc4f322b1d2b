import { type EditInit, newObjectId, reference } from "@cotile/sdk";
import { areaOf, emptyRect, overlaps, type Point, type Rect } from "@cotile/sdk/geometry";
import { type Fragment, type Layer, Layer_Kind, type Paste, type Prefab } from "@cotile/sdk/messages";
import { type Signal, signal } from "@preact/signals";
import { colours, type Painter } from "../render/painter";
import { type Drag, type Pointer, type Tool, type ToolContext, topLeftAround } from "./tool";

// A ghost is worked out anew for each frame. Past this size, only its outline is drawn.
const ghostCellsMax = 128 * 128;

/** Carries a fragment under the pointer until a click sets it down. */
export class PasteTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = () => "copy";
  private readonly target = signal<Layer | undefined>(undefined);

  constructor(
    private readonly context: ToolContext,
    private readonly fragment: Fragment,
    /** The paste that is under the pointer, if any. */
    private readonly current: Signal<PasteTool | undefined>,
    /** If the fragment is a prefab's. That stays in hand. */
    readonly prefab?: Prefab,
  ) {}

  get hint(): string {
    if (this.prefab) return `Click to place ${this.prefab.name}. Escape or a right click puts it away.`;
    return "Click to paste, Shift-click to paste and go on. Escape or a right click cancels.";
  }

  /** Makes this the layer to paste on. False unless the fragment has exactly one layer of its kind. */
  aimAt(layer: Layer): boolean {
    const parts = layer.kind === Layer_Kind.TILES ? this.fragment.tiles : this.fragment.objects;
    if (new Set(parts.map((part) => part.layer)).size !== 1) return false;
    this.target.value = layer;
    return true;
  }

  press({ erases }: Pointer): Drag | undefined {
    if (erases) {
      this.current.value = undefined;
      return undefined;
    }
    return {
      finish: (pointer) => {
        const pasted = this.pasteAt(this.topLeft(pointer));
        if (pasted && pointer.shift) this.current.value = this;
      },
      preview: (painter, pointer) => this.preview(painter, pointer),
    };
  }

  preview(painter: Painter, pointer: Pointer) {
    const cells = this.cellsAt(this.topLeft(pointer));
    if (areaOf(cells) <= ghostCellsMax) {
      const edit = this.editAt(cells);
      painter.tiles([edit]);
      for (const object of this.context.session.map.preview(edit).placed)
        if (!object.hidden) painter.ghost(object);
    }
    painter.cells(cells, colours.hover);
  }

  /** Pastes, and selects the result. False if all of it missed the map. */
  pasteAt(cell: Point): boolean {
    const { fragment, context } = this;
    const { session, selection } = context;
    const cells = this.cellsAt(cell);
    if (!overlaps(cells, session.outline.value?.bounds ?? emptyRect)) return false;

    if (this.prefab) {
      session.submit(this.editAt(cells, 0n, { case: "prefab", value: reference(this.prefab) }));
      return true;
    }

    const firstId = newObjectId();
    const edit = this.editAt(cells, firstId);
    if (fragment.tiles.length > 0) {
      session.submit(edit);
      context.chooseTool("area");
      selection.selectArea(cells);
      return true;
    }

    // Cut objects may come back with their own ids. The server has the last word, and then answers with 0.
    const idsFrom = (first: bigint) =>
      fragment.objects.map(({ id }, index) => (first ? first + BigInt(index) : id));
    const predicted = session.map.preview(edit).placed.map(({ id }) => id);
    const ids = predicted.length > 0 ? predicted : idsFrom(firstId);
    session.submit(edit).then(({ refusal, object }) => {
      const actual = idsFrom(object);
      const wasWrong = !refusal && !actual.includes(ids[0] ?? 0n);
      if (wasWrong && ids.every((id) => selection.has(id))) selection.selectObjects(actual);
    });
    context.chooseTool("select");
    selection.selectObjects(ids);
    return true;
  }

  private editAt(
    { x, y }: Point,
    firstId = 0n,
    source: Paste["source"] = { case: "fragment", value: this.fragment },
  ): EditInit {
    const layer = reference(this.target.value);
    const openLayers = this.context.session.map.shownLayers().map(({ id }) => id);
    const value = { source, to: { x, y }, skipEmpty: true, layer, firstId, openLayers };
    return { action: { case: "paste", value } };
  }

  private cellsAt({ x, y }: Point): Rect {
    const { width, height } = this.fragment.cells ?? emptyRect;
    return { x, y, width, height };
  }

  private topLeft({ screen }: Pointer): Point {
    const from = this.fragment.cells ?? emptyRect;
    const to = topLeftAround(this.context, screen, from);
    const stagger = this.context.session.outline.value?.stagger;
    if (!stagger) return to;
    // Staggered cells keep their shape only if the shifted rows, or columns, land on shifted ones.
    const axis = stagger.columns ? "x" : "y";
    const { map } = this.context.session;
    const fits = map.isShifted(to, stagger) === map.isShifted(from, this.fragment.outline?.stagger);
    return fits ? to : { ...to, [axis]: to[axis] - 1 };
  }
}
