import { may } from "@cotile/sdk";
import type { Point } from "@cotile/sdk/geometry";
import { Layer_Kind, Member_Right, type Object_Shape } from "@cotile/sdk/messages";
import { batch, computed, signal } from "@preact/signals";
import { Choices } from "../editing/choices";
import { Highlight } from "../editing/highlight";
import { Selection } from "../editing/selection";
import type { TileBlock } from "../editing/tile_block";
import type { MapSession } from "../engine/session";
import type { Camera } from "../render/camera";
import { AreaTool, LockTool } from "../tools/area_tool";
import { BrushTool } from "../tools/brush_tool";
import { FillTool } from "../tools/fill_tool";
import { InspectTool } from "../tools/inspect_tool";
import { PickerTool } from "../tools/picker_tool";
import { PlaceTool } from "../tools/place_tool";
import { RectangleTool } from "../tools/rectangle_tool";
import { SelectTool } from "../tools/select_tool";
import { StampTool } from "../tools/stamp_tool";
import type { Drag, Pointer, Tool, ToolContext, ToolId } from "../tools/tool";
import { Clipboard } from "./clipboard";
import { Presence } from "./presence";

/** What the editor asks of the page round it. */
export interface Host {
  notify(message: string): void;
  showHelp(): void;
}

/** Holds the tools and the state round them, and decides which tool is active. */
export class Editor implements ToolContext {
  readonly grid = signal(false);
  /** Absent while the pointer is off the map's element. */
  readonly pointer = signal<Pointer | undefined>(undefined);
  readonly drag = signal<Drag | undefined>(undefined);
  readonly spaceHeld = signal(false);

  readonly choices: Choices;
  readonly selection: Selection;
  readonly clipboard = new Clipboard(this);
  readonly presence = new Presence(this, this.pointer);
  readonly highlight: Highlight;
  readonly tools: Record<ToolId, Tool> & { inspect: InspectTool };

  private readonly chosenTool = signal<ToolId | undefined>(undefined);
  private toolBeforePicker: ToolId = "brush";

  constructor(
    readonly session: MapSession,
    readonly camera: Camera,
    readonly host: Host,
  ) {
    this.choices = new Choices(session);
    this.selection = new Selection(session);
    this.highlight = new Highlight(session, host.notify);
    this.tools = {
      brush: new BrushTool(this, "paint"),
      eraser: new BrushTool(this, "erase"),
      rectangle: new RectangleTool(this),
      fill: new FillTool(this),
      stamp: new StampTool(this),
      picker: new PickerTool(this),
      area: new AreaTool(this),
      place: new PlaceTool(this),
      select: new SelectTool(this),
      lock: new LockTool(this),
      inspect: new InspectTool(this),
    };
  }

  readonly canEdit = computed(() => {
    const { member, namedVersion, connection } = this.session;
    return may(member.value, Member_Right.EDIT) && !namedVersion && connection.value.kind !== "ended";
  });

  /** The default is the brush, or the stamp on a map that has only tiles. */
  readonly tool = computed<ToolId>(() => {
    const { hasTiles, terrain } = this.choices;
    return this.chosenTool.value ?? (hasTiles.value && !terrain.value ? "stamp" : "brush");
  });

  /** The current layer is always of the kind that the chosen tool works on. */
  readonly layer = computed(() =>
    this.layerKind === Layer_Kind.TILES ? this.choices.tileLayer.value : this.choices.sceneryLayer.value,
  );

  readonly hoveredCell = computed<Point | undefined>(() => {
    const pointer = this.pointer.value;
    return pointer && this.session.outline.value && this.camera.cellAt(pointer.screen);
  });

  /** What a press would use: nothing if it would pan. */
  readonly activeTool = computed<Tool | undefined>(() => {
    const tool: Tool = this.tools[this.tool.value];
    if (this.spaceHeld.value || !(this.canEdit.value || tool.onlyReads)) return undefined;
    if (this.clipboard.pasting.value) return this.clipboard.pasting.value;
    return this.pointer.value?.alt && (tool.paints || tool === this.tools.stamp) ? this.tools.picker : tool;
  });

  /** One line on how to use the active tool. */
  readonly hint = computed(() => {
    const tool = this.activeTool.value;
    if (!tool) return "Drag to pan. Scroll to zoom.";
    return (tool.writes && this.layerProblem()) || tool.hint;
  });

  get isPainting(): boolean {
    return this.tools[this.tool.value].paints ?? false;
  }

  notify(message: string) {
    this.host.notify(message);
  }

  chooseTool(id: ToolId) {
    if (id === this.tool.value && !this.clipboard.pasting.value) return;
    if (id === "picker") this.toolBeforePicker = this.tool.value;
    batch(() => {
      this.clipboard.stopPasting();
      this.selection.clear();
      this.tools.inspect.forget();
      this.chosenTool.value = id;
    });
  }

  chooseLayer(id: number) {
    const layer = this.session.outline.value?.layers.find((layer) => layer.id === id);
    if (layer?.kind !== Layer_Kind.TILES && layer?.kind !== Layer_Kind.SCENERY) return;
    const tiles = layer.kind === Layer_Kind.TILES;
    (tiles ? this.choices.tileLayerId : this.choices.sceneryLayerId).value = id;
    if (this.clipboard.pasting.value?.aimAt(layer)) return;
    if (layer.kind !== this.layerKind) this.chooseTool(tiles ? "brush" : "select");
  }

  chooseTerrain(id: number) {
    this.choices.terrainId.value = id;
    const tool = this.tool.value === "picker" ? this.toolBeforePicker : this.tool.value;
    const { paints }: Tool = this.tools[tool];
    this.chooseTool(paints ? tool : "brush");
  }

  chooseSprite(id: number) {
    this.choices.spriteId.value = id;
    this.choices.shape.value = undefined;
    this.chooseTool("place");
  }

  chooseShape(shape: Object_Shape) {
    this.choices.shape.value = shape;
    this.chooseTool("place");
  }

  chooseStamp(block: TileBlock) {
    this.choices.chosenStamp.value = block;
    this.chooseTool("stamp");
  }

  /** With the scenery tool it selects the scenery in view, and otherwise the whole map. */
  selectAll() {
    const { session, camera, selection } = this;
    if (this.tool.value === "select") {
      selection.selectObjects(session.map.objectsIn(camera.view.value).map((object) => object.id));
    } else {
      this.chooseTool("area");
      selection.selectArea(session.outline.value?.bounds);
    }
  }

  /** Backs out of one thing: a drag, a paste, a selection, a highlight, or following. */
  cancel() {
    if (this.drag.value) this.cancelDrag();
    else if (this.clipboard.pasting.value) this.clipboard.stopPasting();
    else if (!this.selection.isEmpty.value) this.selection.clear();
    else if (this.highlight.work.value) this.highlight.clear();
    else if (this.tool.value === "inspect") this.chooseTool("brush");
    else if (this.presence.following.value !== undefined) this.presence.follow(undefined);
    else if (this.tool.value === "picker") this.chooseTool(this.toolBeforePicker);
    else if (this.tool.value === "place") this.chooseTool("select");
  }

  cancelDrag() {
    this.drag.value?.cancel?.();
    this.drag.value = undefined;
  }

  /** Why the current layer takes no edit, if it does not. */
  layerProblem(): string | undefined {
    const layer = this.layer.value;
    const kind = this.layerKind === Layer_Kind.TILES ? "tile" : "scenery";
    if (!layer) return `This map has no ${kind} layer. Add one first.`;
    if (this.session.map.shownLayers().some(({ id }) => id === layer.id)) return undefined;
    return `The layer "${layer.name}" is ${layer.hidden ? "hidden" : "in a hidden group"}. Show it, or choose another.`;
  }

  private get layerKind(): Layer_Kind {
    return this.tools[this.tool.value].layerKind;
  }
}
