import { type Command, commands } from "./commands";
import type { Editor } from "./editor";
import { chordOf, holdsMod } from "./keys";

const fields = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";

export function attachKeyboard(editor: Editor, signal: AbortSignal, offered = commands) {
  addEventListener("keydown", (event) => press(editor, event, offered), { signal });
  addEventListener("keyup", (event) => release(editor, event), { signal });
  addEventListener("blur", () => releaseAll(editor), { signal });
}

function press(editor: Editor, event: KeyboardEvent, offered: readonly Command[]) {
  noteModifiers(editor, event);
  if (!isForTheMap(event)) return;
  if (event.key === " ") {
    // Not prevented, so that it still presses a button that has the focus.
    editor.spaceHeld.value = true;
    return;
  }

  const chord = chordOf(event);
  const command = offered.find((command) => chord && command.keys.includes(chord) && command.enabled(editor));
  if (!command) return;
  event.preventDefault();
  if (event.repeat && !command.repeats) return;
  // A drag is one gesture of one tool, so nothing may come between its edits.
  if (editor.drag.value && command.group !== "View" && command.id !== "smaller" && command.id !== "larger")
    return;
  if (!isArrow(event)) editor.selection.endNudges();
  command.run(editor, chord);
}

function release(editor: Editor, event: KeyboardEvent) {
  noteModifiers(editor, event);
  if (event.key === " ") editor.spaceHeld.value = false;
  if (isArrow(event)) editor.selection.endNudges();
}

/** A key that is let go in another window sends no event. */
function releaseAll(editor: Editor) {
  editor.spaceHeld.value = false;
  editor.selection.endNudges();
}

function isForTheMap(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return false;
  if (!(event.target instanceof Element)) return true;
  // Sliders and radio buttons need only the arrows.
  return !event.target.matches(isArrow(event) ? `${fields}, input` : fields);
}

function isArrow({ key }: KeyboardEvent): boolean {
  return /^Arrow/.test(key); // Autofill sends key events that have no key.
}

/** Previews follow Shift, Alt and Ctrl at once, without waiting for the pointer to move. */
function noteModifiers({ pointer }: Editor, event: KeyboardEvent) {
  if (!pointer.value) return;
  pointer.value = { ...pointer.value, shift: event.shiftKey, alt: event.altKey, mod: holdsMod(event) };
}
