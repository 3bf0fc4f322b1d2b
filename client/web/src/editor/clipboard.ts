import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { type EditInit, RefusalError, reference } from "@cotile/sdk";
import { plus } from "@cotile/sdk/geometry";
import { FragmentSchema, type Prefab } from "@cotile/sdk/messages";
import { computed, signal } from "@preact/signals";
import { removeEdit } from "../editing/edits";
import { type Contents, contentsOfObjects, fragmentOf } from "../editing/fragments";
import { submitTogether } from "../editing/gesture";
import { cellGridOf } from "../engine/cell_terrains";
import { recall, remember } from "../engine/storage";
import { PasteTool } from "../tools/paste_tool";
import type { ToolContext } from "../tools/tool";

// The system's clipboard needs https. Local storage does not, and reaches every map and tab of this server.
const storageKey = "cotile.fragment";
/** Room in a message for the rest of a paste. */
const pasteFieldBytes = 256;

/** Copies, cuts, pastes, duplicates and deletes what is selected. */
export class Clipboard {
  readonly pasting = signal<PasteTool | undefined>(undefined);
  /** A Fragment, in base64. */
  private readonly stored = signal(recall(storageKey));
  readonly isEmpty = computed(() => this.stored.value === undefined);

  constructor(private readonly context: ToolContext) {}

  followOtherTabs(until: AbortSignal) {
    const follow = ({ key, newValue }: StorageEvent) => {
      if (key === storageKey && newValue !== null) this.stored.value = newValue;
    };
    addEventListener("storage", follow, { signal: until });
  }

  copy() {
    return this.withSelected((contents) => this.keep(contents, false));
  }

  cut() {
    return this.withSelected((contents) => {
      if (this.keep(contents, true)) this.remove(contents);
    });
  }

  delete() {
    return this.withSelected((contents) =>
      this.remove({ ...contents, objects: contents.objects.filter(({ hidden }) => !hidden) }),
    );
  }

  /** Sets a copy of the selected scenery down one cell further on, and leaves the clipboard alone. */
  duplicate() {
    const { session, selection } = this.context;
    const contents = contentsOfObjects(session, selection.objects.value);
    const tool = new PasteTool(this.context, fragmentOf(session, contents), this.pasting);
    if (!tool.pasteAt(plus(contents.cells, { x: 1, y: 1 }))) tool.pasteAt(contents.cells);
  }

  paste() {
    if (this.stored.value === undefined) return;
    const fragment = fromBinary(FragmentSchema, base64Decode(this.stored.value));
    this.pasting.value = new PasteTool(this.context, fragment, this.pasting);
  }

  takePrefab(prefab: Prefab) {
    this.pasting.value = new PasteTool(
      this.context,
      fromBinary(FragmentSchema, prefab.fragment),
      this.pasting,
      prefab,
    );
  }

  stopPasting() {
    this.pasting.value = undefined;
  }

  private async withSelected(use: (contents: Contents) => void) {
    const { session, selection } = this.context;
    const cells = selection.area.value;
    if (!cells) return use(contentsOfObjects(session, selection.objects.value));
    try {
      await session.whenLoaded(cells, () => use({ cells, ...session.map.copyArea(cells) }));
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      this.context.notify(error.plainMessage);
    }
  }

  /** Stores it for pasting. Returns false if it is too large ever to be pasted. */
  private keep(contents: Contents, cut: boolean): boolean {
    const { session } = this.context;
    const bytes = toBinary(FragmentSchema, fragmentOf(session, contents, cut));
    if (bytes.length + pasteFieldBytes > session.limits.value.messageBytes) {
      this.context.notify("That is more than one paste can hold. Select less.");
      return false;
    }
    this.stored.value = base64Encode(bytes);
    if (!remember(storageKey, this.stored.value))
      this.context.notify("The browser cannot keep this copy for another map. It can be pasted on this one.");
    return true;
  }

  private remove({ cells, tiles, objects }: Contents) {
    const place = { case: "rect", value: cells } as const;
    const erasures = tiles.flatMap(({ layer }) => {
      // Terrain 0 stands for the corners.
      const terrains = new Set([0, ...this.context.session.map.corners(cellGridOf(layer), cells)]);
      return [...terrains].map((id): EditInit => {
        const value = { layer: reference({ id: layer }), terrain: id ? reference({ id }) : "", place };
        return { action: { case: "erase", value } };
      });
    });
    submitTogether(this.context.session, [...erasures, ...objects.map(removeEdit)]);
  }
}
