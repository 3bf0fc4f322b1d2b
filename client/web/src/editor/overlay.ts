import type { Peer } from "@cotile/sdk";
import {
  bottomOf,
  containsPoint,
  intersection,
  isEmpty,
  type Point,
  type Rect,
  rightOf,
  verticesOf,
} from "@cotile/sdk/geometry";
import { Member_Role } from "@cotile/sdk/messages";
import { effect } from "@preact/signals";
import { Art } from "../render/art";
import { contextOf, FrameRequest, resetCanvas } from "../render/canvas";
import { colourOf } from "../render/member_colour";
import { drawAnnotations } from "../render/overlays/annotations";
import { CollisionShapes } from "../render/overlays/collision";
import { drawLocks } from "../render/overlays/locks";
import { trace } from "../render/overlays/paths";
import { colours, Painter } from "../render/painter";
import { drawHandles } from "../tools/objects/path_handles";
import type { Editor } from "./editor";

const gridColour = "#00000047";
const borderColour = "#ffffff47";
// Lines any closer would hide the map, so the grid then shows only every eighth.
const gridGapPixelsMin = 6;
const gridCoarsening = 8;

const arrow = "M0 0V15L4.2 11.4L10.8 10.8Z";

/** Adds a canvas over the map for previews, the grid, selections, locks and peers. */
export function attachOverlay(editor: Editor, element: HTMLElement): () => void {
  const canvas = document.createElement("canvas");
  canvas.className = "overlay";
  canvas.ariaHidden = "true";
  element.append(canvas);
  const painter = new Painter(contextOf(canvas), editor.session, editor.camera);

  const collision = new CollisionShapes(editor.session, editor.camera);

  // Tools draw from whatever signals they like: the effect notes which, and its second run asks for a frame.
  let stopWatching = () => {};
  const frames = new FrameRequest(() => {
    stopWatching();
    let drawn = false;
    stopWatching = effect(() => {
      if (drawn) frames.request();
      else draw(editor, painter, collision);
      drawn = true;
    });
  });
  const stopFrames = frames.follow(editor.session.replica.version, Art.of(editor.session).version);
  return () => {
    stopWatching();
    stopFrames();
    canvas.remove();
  };
}

function draw(editor: Editor, painter: Painter, collision: CollisionShapes) {
  const { session, camera, selection } = editor;
  const ratio = camera.pixelRatio.value;
  painter.context.resetTransform();
  resetCanvas(painter.context, camera.size.value, ratio);
  painter.context.scale(ratio, ratio);
  const bounds = session.outline.value?.bounds;
  if (!bounds) return;

  drawPreview(editor, painter); // First, because its tiles are opaque.
  if (editor.view.grid.value) drawGrid(painter, bounds);
  strokeCells(painter, bounds, borderColour);
  if (editor.view.collision.value) collision.draw(painter);
  drawAnnotations(painter, editor.view.names.value);
  editor.highlight.draw(painter);
  drawLocks(painter);
  editor.tools.inspect.draw(painter);
  if (selection.area.value) painter.cells(selection.area.value, colours.selection, colours.selectionWash);
  for (const object of selection.objects.value) painter.frame(object, colours.selection);
  if (editor.activeTool.value === editor.tools.select) drawHandles(editor, painter);
  for (const peer of session.peers.value) drawPeer(painter, peer);
}

function drawGrid(painter: Painter, bounds: Rect) {
  const { camera, session } = painter;
  const cells = intersection(session.map.cellsShowingIn(camera.view.value), bounds);
  const tile = session.outline.value?.tile;
  if (!tile || isEmpty(cells)) return;
  let step = 1;
  while (step * Math.min(tile.width, tile.height) * camera.zoom.value < gridGapPixelsMin)
    step *= gridCoarsening;

  const [right, bottom] = [rightOf(cells), bottomOf(cells)];
  const lines: Point[][] = [];
  for (let x = Math.ceil(cells.x / step) * step; x <= right; x += step) {
    lines.push([cells.y, bottom].map((y) => ({ x, y })));
  }
  for (let y = Math.ceil(cells.y / step) * step; y <= bottom; y += step) {
    lines.push([cells.x, right].map((x) => ({ x, y })));
  }
  const onScreen = lines.map((line) => line.map((spot) => camera.gridToScreen(spot)));
  strokeHairlines(painter, onScreen, gridColour);
}

function strokeCells(painter: Painter, cells: Rect, colour: string) {
  const line = [...verticesOf(cells), cells].map((spot) => painter.camera.spotToScreen(spot));
  strokeHairlines(painter, [line], colour);
}

/** Lines through points of the screen, one sharp device pixel wide. */
function strokeHairlines({ camera, context }: Painter, lines: readonly Point[][], colour: string) {
  const ratio = camera.pixelRatio.value;
  const sharp = (value: number) => (Math.round(value * ratio) + 0.5) / ratio;
  const path = new Path2D();
  for (const line of lines) {
    const points = line.map(({ x, y }) => ({ x: sharp(x), y: sharp(y) }));
    trace(path, points);
  }
  context.strokeStyle = colour;
  context.lineWidth = 1 / ratio;
  context.stroke(path);
}

function drawPreview(editor: Editor, painter: Painter) {
  const pointer = editor.pointer.value;
  if (!pointer) return;
  const tool = editor.activeTool.value;
  if (editor.drag.value) editor.drag.value.preview?.(painter, pointer);
  else if (!(tool?.writes && editor.layerProblem())) tool?.preview(painter, pointer);
}

function drawPeer(painter: Painter, { member, cursor, viewport }: Peer) {
  const { camera } = painter;
  const colour = colourOf(member);
  const name = member.role === Member_Role.BOT ? `${member.name} (bot)` : member.name;
  if (viewport) {
    strokeCells(painter, viewport, colour);
    if (!cursor && containsPoint(camera.viewport.value, viewport))
      painter.tag(name, camera.spotToScreen(viewport), colour);
  }
  if (cursor && containsPoint(camera.viewport.value, cursor)) {
    const screen = camera.spotToScreen(cursor);
    const path = new Path2D();
    path.addPath(new Path2D(arrow), new DOMMatrix().translate(screen.x, screen.y));
    painter.outline(path, colour, colour);
    painter.label(name, screen, colour);
  }
}
