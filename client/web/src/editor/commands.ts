import type { Point } from "@cotile/sdk/geometry";
import { ChangeObject_Stacking as Stacking, type Stagger } from "@cotile/sdk/messages";
import type { Signal } from "@preact/signals";
import { flipped, type TileBlock, turned } from "../editing/tile_block";
import type { Direction } from "../editing/undo";
import type { ToolId } from "../tools/tool";
import type { Editor } from "./editor";
import { arrows, keyLabel } from "./keys";
import { clickInMiddle, dragInMiddle } from "./pressing";

/** One table of these drives the keyboard, the buttons with their tooltips, and the help. */
export interface Command {
  readonly id: CommandId;
  readonly label: string;
  readonly group: "Tools" | "Brush" | "Edit" | "View";
  /** Chords, as keys.ts spells them. */
  readonly keys: readonly string[];
  /** It runs again and again while its key is held. */
  readonly repeats?: boolean;
  enabled(editor: Editor): boolean;
  /** Why it is not enabled, where that would not be plain to someone who presses its key. */
  obstacle?(editor: Editor): string | undefined;
  /** For a tool or a switch: whether it is on. */
  active?(editor: Editor): boolean;
  run(editor: Editor, chord?: string): void;
}

type Entry = Omit<Command, "id">;
type Setting = (editor: Editor) => Signal<boolean>;

const always = () => true;
const editing = (editor: Editor) => editor.canEdit.value;
const withSelection = (editor: Editor) => editing(editor) && !editor.selection.isEmpty.value;
const withScenery = (editor: Editor) => editing(editor) && editor.selection.objects.value.length > 0;

const holdingTiles = (editor: Editor) =>
  editing(editor) && editor.choices.holdsTiles.value && !!editor.tools[editor.tool.value].stamps;

const panStepPixels = 64;
const shiftedArrows = Object.keys(arrows).map((arrow) => `Shift+${arrow}`);

function tool(id: ToolId, label: string, ...keys: string[]): Entry {
  const active = (editor: Editor) => editor.tool.value === id;
  return { label, group: "Tools", keys, enabled: editing, active, run: (editor) => editor.chooseTool(id) };
}

/** A viewer has no brush to change to, so these tools can be put down. */
function viewersTool(id: ToolId, label: string, key: string): Entry {
  return {
    ...tool(id, label, key),
    enabled: (editor) => !editor.session.namedVersion,
    run: (editor) => editor.chooseTool(editor.tool.value === id ? "brush" : id),
  };
}

function edit(label: string, keys: string[], enabled: Entry["enabled"], run: Entry["run"]): Entry {
  return { label, group: "Edit", keys, enabled, run };
}

function step(direction: Direction, label: string, ...keys: string[]): Entry {
  const obstacle = (editor: Editor) => (editing(editor) ? editor.undo.obstacle(direction) : undefined);
  const enabled = (editor: Editor) => editing(editor) && !obstacle(editor);
  return { ...repeating(edit(label, keys, enabled, ({ undo }) => undo.take(direction))), obstacle };
}

function brush(label: string, keys: string[], run: Entry["run"]): Entry {
  return { label, group: "Brush", keys, enabled: editing, run };
}

function stamp(
  label: string,
  key: string,
  change: (block: TileBlock, stagger?: Stagger) => TileBlock,
): Entry {
  const run = (editor: Editor) =>
    editor.chooseStamp(change(editor.choices.stamp.value, editor.session.outline.value?.stagger));
  return {
    ...brush(label, [key], run),
    enabled: holdingTiles,
  };
}

/** Hexagons have no quarter turn, and several staggered tiles would lose their shape. */
function turning(entry: Entry): Entry {
  const canTurn = ({ session, choices }: Editor) => {
    const stagger = session.outline.value?.stagger;
    const { width, height } = choices.stamp.value;
    return !stagger || (!stagger.hexagonal && width * height === 1);
  };
  return { ...entry, enabled: (editor) => entry.enabled(editor) && canTurn(editor) };
}

function view(label: string, keys: string[], run: Entry["run"]): Entry {
  return { label, group: "View", keys, enabled: always, run };
}

function repeating(entry: Entry): Entry {
  return { ...entry, repeats: true };
}

function toggle(group: Entry["group"], label: string, keys: string[], settingOf: Setting): Entry {
  const run = (editor: Editor) => (settingOf(editor).value = !settingOf(editor).value);
  const enabled = group === "View" ? always : editing;
  return { label, group, keys, enabled, run, active: (editor) => settingOf(editor).value };
}

// The tools' letters are Tiled's, where it has the tool.
const table = {
  brush: {
    ...tool("brush", "Brush", "B", "T"),
    enabled: (editor: Editor) => editing(editor) && editor.choices.takesTerrain.value,
  },
  eraser: tool("eraser", "Eraser", "E"),
  rectangle: tool("rectangle", "Rectangle", "P"),
  fill: tool("fill", "Fill", "F"),
  stamp: {
    ...tool("stamp", "Stamp tiles", "M"),
    enabled: (editor: Editor) => editing(editor) && editor.choices.hasTiles.value,
  },
  picker: tool("picker", "Picker", "I"),
  area: tool("area", "Select area", "R"),
  place: tool("place", "Place scenery", "O"),
  scatter: tool("scatter", "Scatter", "U"),
  select: tool("select", "Select scenery", "S"),
  lock: tool("lock", "Lock area", "L"),
  inspect: viewersTool("inspect", "Who changed this?", "W"),
  comment: viewersTool("comment", "Add a comment", "Shift+C"),

  smaller: repeating(brush("Smaller brush", ["["], (editor) => resizeBrush(editor, -1))),
  larger: repeating(brush("Larger brush", ["]"], (editor) => resizeBrush(editor, 1))),
  brushKind: brush("Cell or corner brush", ["C"], ({ choices: { brushKind } }) => {
    brushKind.value = brushKind.value === "cell" ? "corner" : "cell";
  }),
  flipStampX: stamp("Flip the stamp horizontally", "X", (block, stagger) => flipped(block, "x", stagger)),
  flipStampY: stamp("Flip the stamp vertically", "Y", (block, stagger) => flipped(block, "y", stagger)),
  turnStamp: turning(stamp("Turn the stamp right", "Z", turned)),
  turnStampBack: turning(stamp("Turn the stamp left", "Shift+Z", (block) => turned(turned(turned(block))))),
  random: {
    ...toggle("Brush", "Pick tiles at random", ["D"], ({ choices }) => choices.random),
    enabled: holdingTiles,
  },
  placeTile: {
    ...brush("Place the tile as an object", ["Shift+O"], (editor) => editor.togglePlacingTile()),
    enabled: (editor: Editor) => editing(editor) && editor.choices.hasTiles.value,
    active: (editor: Editor) => editor.isPlacingTile,
  },
  snap: toggle("Brush", "Snap to grid", ["Shift+G"], ({ choices }) => choices.snap),

  undo: step("undo", "Undo", "Mod+Z"),
  redo: step("redo", "Redo", "Mod+Y", "Mod+Shift+Z"),
  cut: edit("Cut", ["Mod+X"], withSelection, ({ clipboard }) => clipboard.cut()),
  copy: edit("Copy", ["Mod+C"], withSelection, ({ clipboard }) => clipboard.copy()),
  paste: edit(
    "Paste",
    ["Mod+V"],
    (editor) => editing(editor) && !editor.clipboard.isEmpty.value,
    ({ clipboard }) => clipboard.paste(),
  ),
  duplicate: edit("Duplicate", ["Mod+D"], withScenery, ({ clipboard }) => clipboard.duplicate()),
  delete: edit("Delete", ["Delete", "Backspace"], withSelection, ({ clipboard }) => clipboard.delete()),
  selectAll: edit("Select all", ["Mod+A"], editing, (editor) => editor.selectAll()),
  flipX: edit("Flip horizontally", ["X"], withScenery, ({ selection }) => selection.flip("flipX")),
  flipY: edit("Flip vertically", ["Y"], withScenery, ({ selection }) => selection.flip("flipY")),
  toFront: edit("Bring to front", ["Home"], withScenery, ({ selection }) =>
    selection.restack(Stacking.FRONT),
  ),
  toBack: edit("Send to back", ["End"], withScenery, ({ selection }) => selection.restack(Stacking.BACK)),
  finishPath: edit(
    "Finish the polygon or line",
    ["Enter"],
    ({ pathTool }) => pathTool.points.value.length > 0,
    ({ pathTool }) => pathTool.finish(),
  ),
  nudge: repeating(edit("Move by a pixel", Object.keys(arrows), withScenery, nudge)),
  stride: repeating(edit("Move by a cell", shiftedArrows, withScenery, nudge)),

  pan: repeating(view("Pan", Object.keys(arrows), pan)),
  click: view("Click mid-view", ["Shift+Enter"], clickInMiddle),
  drag: view("Start or end a drag there", ["Mod+Enter"], dragInMiddle),
  zoomIn: repeating(view("Zoom in", ["+", "=", "Mod++", "Mod+="], (editor) => stepZoom(editor, 1))),
  zoomOut: repeating(view("Zoom out", ["-", "Mod+-"], (editor) => stepZoom(editor, -1))),
  zoomFit: view("Fit the map", ["0", "Mod+/"], (editor) => {
    editor.presence.follow(undefined);
    editor.camera.fit();
  }),
  zoomReset: view("Zoom to 100%", ["1", "Mod+0"], ({ camera }) => camera.setZoom(1)),
  grid: toggle("View", "Grid", ["G", "Mod+G"], ({ view }) => view.grid),
  names: toggle("View", "Names and references", ["N"], ({ view }) => view.names),
  collision: toggle("View", "Collision shapes", ["K"], ({ view }) => view.collision),
  animation: toggle("View", "Animation", ["A"], ({ view }) => view.animation),
  hiddenObjects: toggle("View", "Hidden objects", ["H"], ({ view }) => view.hiddenObjects),
  flipSides: {
    ...view("Flip between before and after", ["V"], ({ comparison }) => comparison.flip()),
    enabled: ({ comparison }: Editor) => comparison.sides.value.length > 0,
  },
  cancel: view("Cancel or deselect", ["Escape"], (editor) => editor.cancel()),
  palette: view("Find an action, a map or an object", ["Mod+K"], ({ host }) => host.showPalette()),
  help: view("Keyboard shortcuts", ["?"], ({ host }) => host.showHelp()),
};

export type CommandId = keyof typeof table;

export function command(id: CommandId): Command {
  return { id, ...table[id] };
}

/** Where two share a key, the first that is enabled runs. */
export const commands: readonly Command[] = (Object.keys(table) as CommandId[]).map(command);

/** What the pointer does, for the help. */
export const gestures: readonly { label: string; how: string }[] = [
  { label: "Paint or place", how: "Left button" },
  { label: "Erase", how: "Right button, or a pen's eraser" },
  { label: "Line from the last point", how: "Shift+click" },
  { label: "Pick", how: "Alt+click" },
  { label: "Capture tiles as a stamp", how: "Alt+drag" },
  { label: "Snap the other way", how: keyLabel("Mod+drag") },
  { label: "Pan", how: "Space+drag, middle button or two fingers" },
  { label: "Zoom", how: "Wheel or pinch" },
];

/** By one while the brush is small, then by about an eighth. */
function resizeBrush(editor: Editor, direction: 1 | -1) {
  const choices = editor.tool.value === "scatter" ? editor.choices.scatter : editor.choices;
  const size = choices.brushSize.value;
  const lower = direction > 0 ? size : size - 1;
  const stride = Math.max(2 ** Math.floor(Math.log2(lower)) / 8, 1);
  choices.setBrushSize(size + direction * stride);
}

/** To the next of 50%, 75%, 100%, 150%, 200% and so on, at which pixel art looks its best. */
function stepZoom({ camera }: Editor, direction: 1 | -1) {
  const zoom = camera.zoom.value;
  const octave = 2 ** Math.floor(Math.log2(zoom));
  const levels = [0.75, 1, 1.5, 2, 3].map((factor) => factor * octave);
  const ahead = levels.filter((level) => (level / zoom - 1) * direction > 0.01);
  camera.setZoom(ahead.at(direction > 0 ? 0 : -1) ?? zoom);
}

function directionOf(chord: string): Point {
  return arrows[chord.replace("Shift+", "")] ?? { x: 0, y: 0 };
}

function nudge({ selection, session }: Editor, chord = "") {
  const direction = directionOf(chord);
  const tile = chord.startsWith("Shift+") ? session.outline.value?.tile : undefined;
  selection.nudge({ x: direction.x * (tile?.width ?? 1), y: direction.y * (tile?.height ?? 1) });
}

function pan({ camera }: Editor, chord = "") {
  const { x, y } = directionOf(chord);
  camera.panBy(-x * panStepPixels, -y * panStepPixels);
}
