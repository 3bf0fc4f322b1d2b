import type { Point } from "@cotile/sdk/geometry";
import { effect } from "@preact/signals";
import type { Pointer } from "../tools/tool";
import type { Editor } from "./editor";
import { holdsMod } from "./keys";
import { obstacleTo } from "./obstacles";
import { move, press, release } from "./pressing";
import { Touches } from "./touches";

type Events = HTMLElementEventMap;

// Bits of PointerEvent.buttons.
const buttons = { left: 1, right: 2, middle: 4, eraser: 32 };

export function screenOf(event: MouseEvent, element: HTMLElement): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** Sorts pointer events by device. While a mouse or a pen is down, every other pointer is ignored. */
export function attachPointers(editor: Editor, element: HTMLElement, signal: AbortSignal): () => void {
  const touches = new Touches(editor);
  /** The id of the mouse or pen that is down. */
  let held: number | undefined;

  function on<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void) {
    element.addEventListener(type, listener, { signal });
  }

  function loseCapture(event: PointerEvent) {
    if (held !== event.pointerId) return;
    held = undefined;
    editor.cancelDrag();
  }

  on("pointerdown", (event) => {
    const known = Object.values(buttons).some((button) => event.buttons & button);
    if (held !== undefined || !known) return;
    // This takes the focus from a field, which commits its text, before the selection can change under it.
    element.focus({ preventScroll: true });
    element.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") {
      touches.land(event.pointerId, pointerOf(event, element), event.timeStamp);
    } else {
      touches.cancel();
      held = event.pointerId;
      press(editor, pointerOf(event, element), (event.buttons & buttons.middle) !== 0);
    }
  });
  on("pointermove", (event) => {
    if (event.pointerType === "touch") {
      touches.slide(event.pointerId, pointerOf(event, element), trailOf(event, element), event.timeStamp);
    } else if (held === event.pointerId || !editor.drag.value) {
      move(editor, pointerOf(event, element), trailOf(event, element));
    }
  });
  on("pointerup", (event) => {
    if (event.pointerType === "touch") {
      touches.lift(event.pointerId, pointerOf(event, element));
    } else if (held === event.pointerId) {
      held = undefined;
      release(editor, pointerOf(event, element));
    }
  });
  on("pointercancel", (event) => (event.pointerType === "touch" ? touches.cancel() : loseCapture(event)));
  on("lostpointercapture", loseCapture);
  on("pointerleave", (event) => {
    if (event.pointerType !== "touch" && !editor.drag.value) editor.pointer.value = undefined;
  });
  // No menu for the right button, and neither scrolling nor selected text for the others.
  on("contextmenu", (event) => event.preventDefault());
  on("mousedown", (event) => event.preventDefault());

  element.style.touchAction = "none";
  const stopCursor = effect(() => {
    element.style.cursor = cursorOf(editor);
  });
  return () => {
    editor.cancelDrag();
    stopCursor();
  };
}

function cursorOf(editor: Editor): string {
  const tool = editor.activeTool.value;
  const pointer = editor.pointer.value;
  const cursor = tool ? ((pointer && tool.cursor?.(pointer)) ?? "crosshair") : "grab";
  return editor.drag.value?.cursor ?? (obstacleTo(editor, tool) ? "not-allowed" : cursor);
}

function pointerOf(event: PointerEvent, element: HTMLElement): Pointer {
  return {
    screen: screenOf(event, element),
    erases: (event.buttons & (buttons.right | buttons.eraser)) !== 0,
    shift: event.shiftKey,
    alt: event.altKey,
    mod: holdsMod(event),
  };
}

function trailOf(event: PointerEvent, element: HTMLElement): Point[] {
  // Browsers offer coalesced events only over https and on localhost.
  const coalesced = event.getCoalescedEvents?.() ?? [];
  return [...coalesced, event].map((passed) => screenOf(passed, element));
}
