import { isProject, may } from "@cotile/sdk";
import { grown, isEmpty, type Point, type Rect } from "@cotile/sdk/geometry";
import { Layer_Kind, type MapObject, Member_Right, Object_Shape } from "@cotile/sdk/messages";
import { batch, computed, effect, signal } from "@preact/signals";
import { Choices } from "../editing/choices";
import { Highlight } from "../editing/highlight";
import type { Notify, Remedy } from "../editing/notify";
import { Selection } from "../editing/selection";
import type { TileBlock } from "../editing/tile_block";
import { UndoSteps } from "../editing/undo";
import { ViewState } from "../editing/view_state";
import type { MapSession } from "../engine/session";
import type { Camera } from "../render/camera";
import { Neighbours } from "../render/overlays/neighbours";
import { Comments } from "../review/comments";
import { Comparison } from "../review/comparison";
import type { ForkMerge } from "../review/fork_merge";
import { AreaTool, LockTool } from "../tools/area_tool";
import { BrushTool } from "../tools/brush_tool";
import { CommentTool } from "../tools/comment_tool";
import { FillTool } from "../tools/fill_tool";
import { InspectTool } from "../tools/inspect_tool";
import { NeighbourTool } from "../tools/neighbour_tool";
import { PathTool } from "../tools/objects/path_tool";
import { PlaceTool } from "../tools/objects/place_tool";
import { ReferenceTool } from "../tools/objects/reference_tool";
import { SelectTool } from "../tools/objects/select_tool";
import { PickerTool } from "../tools/picker_tool";
import { RectangleTool } from "../tools/rectangle_tool";
import { ScatterTool } from "../tools/scatter_tool";
import { StampTool } from "../tools/stamp_tool";
import type { Drag, Pointer, Tool, ToolContext, ToolId } from "../tools/tool";
import { Clipboard } from "./clipboard";
import { Presence } from "./presence";

const jumpMarginCells = 2;

/** What the editor asks of the page round it. */
export interface Host {
  notify: Notify;
  showHelp(): void;
  showPalette(): void;
  showNewLayer(): void;
  openMap(name: string): void;
}

export interface Subject {
  readonly kind: "map" | "layer" | "terrain" | "tileset" | "type";
  readonly id?: number;
}

/** Holds the tools and the state round them, and decides which tool is active. */
export class Editor implements ToolContext {
  /** What the side bar shows the properties of, apart from the selection. */
  readonly subject = signal<Subject | undefined>(undefined);
  /** Absent while the pointer is off the map's element. */
  readonly pointer = signal<Pointer | undefined>(undefined);
  readonly drag = signal<Drag | undefined>(undefined);
  readonly spaceHeld = signal(false);

  readonly choices: Choices;
  readonly view: ViewState;
  readonly selection: Selection;
  readonly undo: UndoSteps;
  readonly clipboard = new Clipboard(this);
  readonly presence = new Presence(this, this.pointer);
  readonly highlight: Highlight;
  readonly comments: Comments;
  readonly comparison: Comparison;
  /** The merge that is being prepared, if any. */
  readonly merge = signal<ForkMerge | undefined>(undefined);
  readonly neighbours: Neighbours;
  readonly tools: Record<ToolId, Tool> & { inspect: InspectTool };
  /** Stands in for the place tool while the chosen shape has points. */
  readonly pathTool = new PathTool(this);

  private readonly chosenTool = signal<ToolId | undefined>(undefined);
  private readonly referring = signal<ReferenceTool | undefined>(undefined);
  private toolBeforePicker: ToolId = "brush";

  constructor(
    readonly session: MapSession,
    readonly camera: Camera,
    readonly host: Host,
  ) {
    this.choices = new Choices(session);
    this.view = new ViewState(session);
    this.selection = new Selection(session);
    this.undo = new UndoSteps(session, host.notify);
    this.highlight = new Highlight(session, host.notify);
    this.comments = new Comments(session);
    this.comparison = new Comparison(session);
    this.neighbours = new Neighbours(session, camera);
    this.tools = {
      brush: new BrushTool(this, "paint"),
      eraser: new BrushTool(this, "erase"),
      rectangle: new RectangleTool(this),
      fill: new FillTool(this),
      stamp: new StampTool(this),
      picker: new PickerTool(this),
      area: new AreaTool(this),
      place: new PlaceTool(this),
      scatter: new ScatterTool(this),
      select: new SelectTool(this),
      lock: new LockTool(this),
      inspect: new InspectTool(this),
      comment: new CommentTool(this),
    };
    this.choices.lost.on((message) => {
      this.cancelDrag();
      if (this.canEdit.value && !isProject(session.name.value)) host.notify(message);
    });
    // A map that has only tiles starts with the stamp, and keeps it if a teammate adds a terrain.
    effect(() => {
      const { hasTiles, terrain, inHand } = this.choices;
      if (this.chosenTool.value || !hasTiles.value || terrain.value) return;
      inHand.value = "tiles";
      this.chosenTool.value = "stamp";
    });
  }

  readonly canEdit = computed(() => {
    const { member, namedVersion, connection } = this.session;
    return may(member.value, Member_Right.EDIT) && !namedVersion && connection.value.kind !== "ended";
  });

  /** A guest of only some of a project's maps may use its art and types, but not change them. */
  readonly canEditLibrary = computed(() => {
    const maps = this.session.member.value?.maps ?? [];
    const project = this.session.outline.value?.project ?? 0n;
    return this.canEdit.value && (maps.length === 0 || project === 0n || maps.includes(project));
  });

  readonly tool = computed<ToolId>(() => {
    const { takesTerrain } = this.choices;
    const tool = this.chosenTool.value ?? "brush";
    return tool === "brush" && !takesTerrain.value ? "stamp" : tool;
  });

  /** The current layer is always of the kind that the chosen tool works on. */
  readonly layer = computed(() =>
    this.layerKind === Layer_Kind.TILES ? this.choices.tileLayer.value : this.choices.sceneryLayer.value,
  );

  readonly hoveredCell = computed<Point | undefined>(() => {
    const pointer = this.pointer.value;
    return pointer && this.session.outline.value && this.camera.cellAt(pointer.screen);
  });

  private readonly hoveredNeighbour = computed(() => {
    const pointer = this.pointer.value;
    return pointer && !this.drag.value ? this.neighbours.at(pointer.screen) : undefined;
  });

  /** What a press would use: nothing if it would pan. */
  readonly activeTool = computed<Tool | undefined>(() => {
    const shape = this.tool.value === "place" ? this.choices.shape.value : undefined;
    const drawsPath = shape === Object_Shape.POLYGON || shape === Object_Shape.POLYLINE;
    const tool: Tool = drawsPath ? this.pathTool : this.tools[this.tool.value];
    if (this.spaceHeld.value || this.comparison.shown.value !== this.session) return undefined;
    const neighbour = this.hoveredNeighbour.value;
    if (neighbour) return new NeighbourTool(this, neighbour, this.host.openMap);
    if (!this.canEdit.value && !tool.onlyReads) return undefined;
    const temporary = this.referring.value ?? this.clipboard.pasting.value;
    return temporary ?? (this.pointer.value?.alt && (tool.paints || tool.stamps) ? this.tools.picker : tool);
  });

  get isPainting(): boolean {
    const { paints = false, stamps }: Tool = this.tools[this.tool.value];
    return paints && !(stamps && this.choices.holdsTiles.value);
  }

  notify(message: string, remedy?: Remedy) {
    this.host.notify(message, remedy);
  }

  chooseTool(id: ToolId) {
    if (id === this.tool.value && !this.clipboard.pasting.value) return;
    if (id === "picker") this.toolBeforePicker = this.tool.value;
    batch(() => {
      this.clipboard.stopPasting();
      this.selection.clear();
      this.tools.inspect.forget();
      this.pathTool.points.value = [];
      this.referring.value = undefined;
      if (id === "brush" || id === "stamp") this.choices.inHand.value = id === "brush" ? "terrain" : "tiles";
      this.chosenTool.value = id;
    });
  }

  chooseLayer(id: number) {
    const layer = this.session.outline.value?.layers.find((layer) => layer.id === id);
    const takesEdits = layer?.kind === Layer_Kind.TILES || layer?.kind === Layer_Kind.SCENERY;
    if (!takesEdits || this.subject.value?.kind === "layer") this.subject.value = { kind: "layer", id };
    if (!takesEdits) return;
    const tiles = layer.kind === Layer_Kind.TILES;
    (tiles ? this.choices.tileLayerId : this.choices.sceneryLayerId).value = id;
    if (this.clipboard.pasting.value?.aimAt(layer)) return;
    if (layer.kind !== this.layerKind) this.chooseTool(tiles ? "brush" : "select");
  }

  chooseTerrain(id: number) {
    this.choices.terrainId.value = id;
    this.choices.inHand.value = "terrain";
    const { paints }: Tool = this.tools[this.workingTool];
    this.chooseTool(paints ? this.workingTool : "brush");
  }

  chooseSprite(id: number) {
    if (this.tool.value === "scatter") return this.choices.scatter.toggleSprite(id);
    this.choices.spriteId.value = id;
    this.place(undefined, false);
  }

  chooseShape(shape: Object_Shape) {
    this.place(shape, false);
  }

  /** Changes between placing the tile in hand as an object, and stamping it. */
  togglePlacingTile() {
    if (this.isPlacingTile) this.chooseTool("stamp");
    else this.place(undefined, true);
  }

  get isPlacingTile(): boolean {
    return this.tool.value === "place" && this.choices.placesTile.value;
  }

  chooseTileset(id: number) {
    this.choices.tilesetId.value = id;
    if (this.subject.value?.kind === "tileset") this.subject.value = { kind: "tileset", id };
  }

  chooseStamp(block: TileBlock) {
    if (this.tool.value === "scatter") return this.choices.scatter.addTiles(block);
    this.choices.chosenStamp.value = block;
    this.choices.inHand.value = "tiles";
    const { stamps }: Tool = this.tools[this.workingTool];
    this.chooseTool(stamps || this.isPlacingTile ? this.workingTool : "stamp");
  }

  /** The next click on an object goes to `onPicked`, and leaves the selection alone. */
  pickObject(onPicked: (object: MapObject) => void) {
    this.referring.value = new ReferenceTool(this, (object) => {
      this.referring.value = undefined;
      onPicked(object);
    });
  }

  /** Shows its layer first, if that is hidden. A viewer selects nothing. */
  selectObject({ id, layer: layerId }: { id: bigint; layer: number }) {
    const layer = this.session.outline.value?.layers.find((other) => other.id === layerId);
    if (layer) this.view.reveal(layer);
    if (!this.canEdit.value) return;
    this.chooseTool("select");
    this.selection.selectObjects([id]);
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

  /** Brings these cells into view, and zooms in no further than 100%. */
  jumpTo(cells: Rect | undefined) {
    if (!cells || isEmpty(cells)) return;
    this.presence.follow(undefined);
    this.camera.fit(this.session.map.pixelsOf(grown(cells, jumpMarginCells)));
    this.camera.setZoom(Math.min(this.camera.zoom.peek(), 1));
  }

  /** Backs out of one thing: a drag, a comment, a paste, a selection, a highlight, or following. */
  cancel() {
    if (this.drag.value) this.cancelDrag();
    else if (this.comments.hasCard) this.comments.close();
    else if (this.referring.value) this.referring.value = undefined;
    else if (this.pathTool.points.value.length > 0) this.pathTool.points.value = [];
    else if (this.clipboard.pasting.value) this.clipboard.stopPasting();
    else if (!this.selection.isEmpty.value) this.selection.clear();
    else if (this.highlight.work.value) this.highlight.clear();
    else if (this.tool.value === "inspect" || this.tool.value === "comment") this.chooseTool("brush");
    else if (this.presence.following.value !== undefined) this.presence.follow(undefined);
    else if (this.tool.value === "picker") this.chooseTool(this.toolBeforePicker);
    else if (this.tool.value === "place") this.chooseTool("select");
  }

  cancelDrag() {
    this.drag.value?.cancel?.();
    this.drag.value = undefined;
  }

  private place(shape: Object_Shape | undefined, placesTile: boolean) {
    this.choices.shape.value = shape;
    this.choices.placesTile.value = placesTile;
    this.pathTool.points.value = [];
    this.chooseTool("place");
  }

  /** The chosen tool, or the one that the picker has interrupted. */
  private get workingTool(): ToolId {
    return this.tool.value === "picker" ? this.toolBeforePicker : this.tool.value;
  }

  get layerKind(): Layer_Kind {
    return this.tools[this.tool.value].layerKind;
  }
}
