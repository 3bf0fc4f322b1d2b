import { computed, signal } from "@preact/signals";
import { RefusalError } from "../engine/api";
import type { Rect } from "../engine/geometry";
import type { EditInit } from "../engine/session";
import type { Layer } from "../gen/cotile/v1/map_pb";
import { type Clipping, type Contents, clippingOf, contentsOfArea, contentsOfObjects } from "./clipping";
import type { Editor } from "./editor";
import { reference, removeEdit } from "./edits";
import { submitTogether } from "./gesture";
import { PasteTool } from "./paste_tool";
import { plus } from "./points";
import { blockOf, derivedTile, stampEdits } from "./tile_block";

// The system's clipboard needs https. Local storage reaches every map and tab of this server without.
const storageKey = "cotile.clipping.2";

/** Moves what is selected: copy, cut, paste, duplicate and delete. */
export class Clipboard {
  readonly pasting = signal<PasteTool | undefined>(undefined);
  private readonly json = signal(localStorage.getItem(storageKey));
  readonly isEmpty = computed(() => this.json.value === null);

  constructor(private readonly editor: Editor) {}

  attach(): () => void {
    const follow = ({ key, newValue }: StorageEvent) => {
      if (key === storageKey && newValue !== null) this.json.value = newValue;
    };
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }

  copy() {
    return this.withSelected((contents) => this.keep(contents));
  }

  cut() {
    return this.withSelected((contents) => {
      this.keep(contents);
      this.remove(contents);
    });
  }

  delete() {
    return this.withSelected((contents) => this.remove(contents));
  }

  /** Sets a copy of the selected scenery down one cell further on, and leaves the clipboard alone. */
  duplicate() {
    const { session, selection } = this.editor;
    const contents = contentsOfObjects(session, selection.objects.value);
    const tool = new PasteTool(this.editor, clippingOf(session, contents));
    if (!tool.pasteAt(plus(contents.cells, { x: 1, y: 1 }))) tool.pasteAt(contents.cells);
  }

  paste() {
    if (this.json.value === null) return;
    const tool = new PasteTool(this.editor, JSON.parse(this.json.value) as Clipping);
    const { missing, isEmpty } = tool.fitted.value;
    if (missing.size > 0) {
      const names = new Intl.ListFormat("en", { type: "disjunction" }).format(missing);
      this.editor.host.notify(`This map has no ${names}. The paste leaves that out.`);
    } else if (isEmpty) {
      this.editor.host.notify("The copied area is empty. Copy one with terrain, tiles or scenery in it.");
    }
    if (!isEmpty) this.pasting.value = tool;
  }

  stopPasting() {
    this.pasting.value = undefined;
  }

  private async withSelected(use: (contents: Contents) => void) {
    const { session, selection, host } = this.editor;
    const cells = selection.area.value;
    if (!cells) return use(contentsOfObjects(session, selection.objects.value));
    try {
      await session.whenLoaded(cells, () => use(contentsOfArea(session, cells)));
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      host.notify(error.message);
    }
  }

  private keep(contents: Contents) {
    this.json.value = JSON.stringify(clippingOf(this.editor.session, contents));
    try {
      localStorage.setItem(storageKey, this.json.value);
    } catch {
      // An older copy must not be pasted in its place.
      localStorage.removeItem(storageKey);
      this.editor.host.notify("This copy is too large to take to another map. It can be pasted on this one.");
    }
  }

  private remove({ cells, tileLayers, objects }: Contents) {
    const erasures = tileLayers.flatMap((layer) => this.erasures(layer, cells));
    submitTogether(this.editor.session, [...erasures, ...objects.map(removeEdit)]);
  }

  /** Erasing corners drops the tiles of the cells round the area too, so it is done only for terrain. */
  private erasures(layer: Layer, cells: Rect): EditInit[] {
    const { session, hasTiles } = this.editor;
    const corners = { ...cells, width: cells.width + 1, height: cells.height + 1 };
    if (hasTiles.value && session.map.corners(layer.id, corners).every((id) => id === layer.baseTerrain)) {
      if (session.map.overrides(layer.id, cells).length === 0) return [];
      return stampEdits(
        layer,
        cells,
        blockOf(cells, () => derivedTile),
      );
    }
    return [
      {
        action: { case: "erase", value: { layer: reference(layer), place: { case: "rect", value: cells } } },
      },
    ];
  }
}
