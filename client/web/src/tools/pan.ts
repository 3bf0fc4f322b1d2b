import type { Point } from "@cotile/sdk/geometry";
import type { Camera } from "../render/camera";
import type { Drag } from "./tool";

export function panFrom(camera: Camera, start: Point): Drag {
  let last = start;
  return {
    cursor: "grabbing",
    move({ screen }) {
      if (screen.x !== last.x || screen.y !== last.y) camera.panBy(screen.x - last.x, screen.y - last.y);
      last = screen;
    },
  };
}
