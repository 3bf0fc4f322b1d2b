import { clamp } from "@cotile/sdk/geometry";
import type { Camera } from "../render/camera";
import { screenOf } from "./pointers";

const pixelsPerLine = 32;
// How far the wheel turns to double the zoom. A trackpad's pinch comes as a wheel with Ctrl, in small steps.
const wheelPixelsPerDoubling = 400;
const pinchPixelsPerDoubling = 70;
const doublingsMax = 0.5;

export function attachWheel(camera: Camera, element: HTMLElement, signal: AbortSignal) {
  function turn(event: WheelEvent) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsPerLine;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (Math.abs(across) > Math.abs(down)) return camera.panBy(-across, -down);
    const doublings = -down / (event.ctrlKey ? pinchPixelsPerDoubling : wheelPixelsPerDoubling);
    camera.zoomAt(screenOf(event, element), 2 ** clamp(doublings, -doublingsMax, doublingsMax));
  }
  element.addEventListener("wheel", turn, { passive: false, signal });
}
