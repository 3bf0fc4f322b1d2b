import type { Point } from "@cotile/sdk/geometry";
import { panFrom } from "../tools/pan";
import type { Pointer } from "../tools/tool";
import type { Editor } from "./editor";

// Passes presses and moves to the active tool, whichever device is pointing.

export function press(editor: Editor, pointer: Pointer, pans = false) {
  editor.pointer.value = pointer;
  editor.selection.endNudges();
  const tool = pans ? undefined : editor.activeTool.value;
  const problem = tool?.writes && editor.layerProblem();
  if (problem) editor.notify(problem);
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
