import { type Command, command, commands } from "./commands";
import type { Editor } from "./editor";
import { chordOf, holdsMod } from "./keys";

const fields = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";

let lastFocused: Element | undefined;

export function attachKeyboard(editor: Editor, signal: AbortSignal, offered = commands) {
  addEventListener("keydown", (event) => press(editor, event, offered), { signal });
  addEventListener("keyup", (event) => release(editor, event), { signal });
  addEventListener("blur", () => releaseAll(editor), { signal });
  addEventListener("focusin", ({ target }) => (lastFocused = target as Element), { signal });
  addEventListener("pointerdown", () => (lastFocused = undefined), { signal, capture: true });
}

function press(editor: Editor, event: KeyboardEvent, offered: readonly Command[]) {
  noteModifiers(editor, event);
  const chord = chordOf(event) ?? "";
  // It is not prevented, so that it still types, or presses a button that has the focus.
  if (event.key === " " && (editor.pointer.value || isForTheMap(event, chord))) editor.spaceHeld.value = true;
  if (!isForTheMap(event, chord) || isStrayTyping(editor, event, chord)) return;

  const candidates = offered.filter(({ keys }) => keys.includes(chord));
  const chosen = candidates.find(({ enabled }) => enabled(editor));
  const obstacle = candidates[0]?.obstacle?.(editor);
  if (obstacle) editor.notify(obstacle);
  if (!chosen) return;
  event.preventDefault();
  if (event.repeat && !chosen.repeats) return;
  // A drag is one gesture of one tool, so nothing may come between its edits.
  if (editor.drag.value && chosen.group !== "View" && chosen.id !== "smaller" && chosen.id !== "larger")
    return;
  if (!isArrow(event)) editor.selection.endNudges();
  chosen.run(editor, chord);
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

function isForTheMap(event: KeyboardEvent, chord: string): boolean {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return false;
  if (!(event.target instanceof Element) || command("palette").keys.includes(chord)) return true;
  // Sliders and radio buttons need only the arrows.
  return !event.target.matches(isArrow(event) ? `${fields}, input` : fields);
}

/** A field that is taken off the page leaves the focus nowhere, and typing on must not reach the selection. */
function isStrayTyping({ selection }: Editor, { target }: KeyboardEvent, chord: string): boolean {
  if (target !== document.body || selection.isEmpty.value || chord.startsWith("Mod+") || chord === "Escape")
    return false;
  return !!lastFocused?.matches(fields) && !lastFocused.isConnected && !lastFocused.closest("dialog");
}

function isArrow({ key }: KeyboardEvent): boolean {
  return /^Arrow/.test(key); // Autofill sends key events that have no key.
}

/** Previews follow Shift, Alt and Ctrl at once, without waiting for the pointer to move. */
function noteModifiers({ pointer }: Editor, event: KeyboardEvent) {
  if (!pointer.value) return;
  pointer.value = { ...pointer.value, shift: event.shiftKey, alt: event.altKey, mod: holdsMod(event) };
}
