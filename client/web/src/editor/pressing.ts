import { centreOf, type Point } from "@cotile/sdk/geometry";
import { panFrom } from "../tools/pan";
import type { Pointer } from "../tools/tool";
import type { Editor } from "./editor";
import { obstacleTo } from "./obstacles";

// Passes presses and moves to the active tool, whichever device is pointing.

export function press(editor: Editor, pointer: Pointer, pans = false) {
  editor.pointer.value = pointer;
  editor.selection.endNudges();
  const tool = pans ? undefined : editor.activeTool.value;
  const obstacle = obstacleTo(editor, tool);
  if (obstacle) editor.notify(obstacle.message, obstacle.remedy);
  else editor.drag.value = tool ? tool.press(pointer) : panFrom(editor.camera, pointer.screen);
}

export function move(editor: Editor, pointer: Pointer, trail: readonly Point[]) {
  editor.drag.value?.move?.(pointer, trail);
  editor.pointer.value = pointer;
}

export function release(editor: Editor, pointer: Pointer) {
  move(editor, pointer, [pointer.screen]);
  const drag = editor.drag.value;
  editor.drag.value = undefined;
  drag?.finish?.(pointer);
}

/** For the keyboard, whose arrows pan the map under that point. A first call presses, and a second lets go. */
export function dragInMiddle(editor: Editor) {
  const screen = centreOf({ x: 0, y: 0, ...editor.camera.size.value });
  const pointer = { screen, erases: false, shift: false, alt: false, mod: false };
  if (editor.drag.value) release(editor, pointer);
  else press(editor, pointer);
}

export function clickInMiddle(editor: Editor) {
  dragInMiddle(editor);
  if (editor.drag.value) dragInMiddle(editor);
}
