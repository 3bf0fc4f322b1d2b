import type { Peer } from "@cotile/sdk";
import { containsPoint, type Rect } from "@cotile/sdk/geometry";
import { Member_Role } from "@cotile/sdk/messages";
import { effect } from "@preact/signals";
import { Art } from "../render/art";
import { contextOf, FrameRequest, resetCanvas } from "../render/canvas";
import { colourOf } from "../render/member_colour";
import { drawAnnotations } from "../render/overlays/annotations";
import { CollisionShapes } from "../render/overlays/collision";
import { borderOf, gridOf, hairlines } from "../render/overlays/grid";
import { drawLocks } from "../render/overlays/locks";
import { RecentEdits } from "../render/overlays/recent_edits";
import { colours, Painter } from "../render/painter";
import { drawHandles } from "../tools/objects/path_handles";
import type { Editor } from "./editor";
import { obstacleTo } from "./obstacles";

const gridColour = "#00000047";
const borderColour = "#ffffff47";

const arrow = "M0 0V15L4.2 11.4L10.8 10.8Z";

/** Adds a canvas over the map for previews, the grid, selections, locks and peers. */
export function attachOverlay(editor: Editor, element: HTMLElement): () => void {
  const canvas = document.createElement("canvas");
  canvas.className = "overlay";
  canvas.ariaHidden = "true";
  element.append(canvas);
  const painter = new Painter(contextOf(canvas), editor.session, editor.camera);

  const collision = new CollisionShapes(editor.session, editor.camera);
  const recentEdits = new RecentEdits(editor.session, editor.camera);

  // Tools draw from whatever signals they like: the effect notes which, and its second run asks for a frame.
  let stopWatching = () => {};
  const frames = new FrameRequest(() => {
    stopWatching();
    let drawn = false;
    stopWatching = effect(() => {
      if (drawn) frames.request();
      else draw(editor, painter, collision, recentEdits);
      drawn = true;
    });
  });
  const stopFrames = frames.follow(editor.session.replica.version, Art.of(editor.session).version);
  return () => {
    stopWatching();
    stopFrames();
    recentEdits.stop();
    canvas.remove();
  };
}

function draw(editor: Editor, painter: Painter, collision: CollisionShapes, recentEdits: RecentEdits) {
  const { session, camera, selection } = editor;
  const ratio = camera.pixelRatio.value;
  painter.context.resetTransform();
  resetCanvas(painter.context, camera.size.value, ratio);
  painter.context.scale(ratio, ratio);
  const bounds = session.outline.value?.bounds;
  if (!bounds) return;

  editor.neighbours.draw(painter);
  drawPreview(editor, painter); // Early, because its tiles are opaque.
  if (editor.view.grid.value) strokeThinly(painter, gridOf(painter, bounds), gridColour);
  strokeCells(painter, bounds, borderColour);
  const shown = editor.comparison.shown.value;
  shown.replica.version.value; // Reading it subscribes to it.
  if (editor.view.collision.value && shown === session) collision.draw(painter);
  drawAnnotations(new Painter(painter.context, shown, camera), editor.view.names.value);
  editor.comparison.draw(painter);
  editor.highlight.draw(painter);
  recentEdits.draw(painter);
  drawLocks(painter);
  editor.tools.inspect.draw(painter);
  if (selection.area.value) painter.cells(selection.area.value, colours.selection, colours.selectionWash);
  for (const object of selection.objects.value) painter.frame(object, colours.selection);
  if (editor.activeTool.value === editor.tools.select) drawHandles(editor, painter);
  for (const peer of session.peers.value) drawPeer(painter, peer);
}

function strokeCells(painter: Painter, cells: Rect, colour: string) {
  const border = borderOf(painter, cells);
  strokeThinly(painter, hairlines(painter.camera, [[...border, ...border.slice(0, 1)]]), colour);
}

function strokeThinly({ camera, context }: Painter, path: Path2D, colour: string) {
  context.strokeStyle = colour;
  context.lineWidth = 1 / camera.pixelRatio.value;
  context.stroke(path);
}

function drawPreview(editor: Editor, painter: Painter) {
  const pointer = editor.pointer.value;
  if (!pointer) return;
  const tool = editor.activeTool.value;
  if (editor.drag.value) editor.drag.value.preview?.(painter, pointer);
  else if (!obstacleTo(editor, tool)) tool?.preview?.(painter, pointer);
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
