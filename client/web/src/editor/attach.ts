import { effect } from "@preact/signals";
import type { Editor } from "./editor";
import { attachKeyboard } from "./keyboard";
import { attachOverlay } from "./overlay";
import { attachPointers } from "./pointers";
import { attachWheel } from "./wheel";

/** Gives the editor the input and the overlay of the element that holds the map. Returns what undoes that. */
export function attachEditor(editor: Editor, element: HTMLElement): () => void {
  const { session, camera, choices } = editor;
  const listening = new AbortController();
  attachWheel(camera, element, listening.signal);
  attachKeyboard(editor, listening.signal);
  editor.clipboard.followOtherTabs(listening.signal);
  const detachments = [
    attachOverlay(editor, element),
    attachPointers(editor, element, listening.signal),
    effect(() => editor.presence.report()),
    effect(() => editor.presence.track()),
    effect(() => {
      camera.gridOffset.value = session.map.offsetOf(choices.tileLayer.value?.id);
    }),
  ];
  return () => {
    listening.abort();
    for (const detach of detachments) detach();
  };
}
