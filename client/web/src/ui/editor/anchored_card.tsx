import { clamp, type Rect, rightOf } from "@cotile/sdk/geometry";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "../../render/camera";
import { observeSize } from "../../render/canvas";

const gapPixels = 36;
const marginPixels = 8;
const toolbarPixels = 58;

interface Props {
  camera: Camera;
  /** In map pixels. */
  anchor: Rect;
  label: string;
  children: ComponentChildren;
}

/** A card beside a place on the map. It follows the camera, and stays in sight. */
export function AnchoredCard({ camera, anchor, label, children }: Props) {
  const card = useRef<HTMLElement>(null);
  const size = useSignal({ width: 0, height: 0 });
  useLayoutEffect(
    () => (card.current ? observeSize(card.current, (to) => (size.value = to)) : undefined),
    [],
  );

  const [place, stage] = [camera.rectToScreen(anchor), camera.size.value];
  const leftMax = stage.width - size.value.width - marginPixels;
  const topMax = stage.height - size.value.height - marginPixels;
  const after = rightOf(place) + gapPixels;
  const left = clamp(
    after <= leftMax ? after : place.x - gapPixels - size.value.width,
    marginPixels,
    leftMax,
  );
  const top = clamp(place.y - gapPixels, toolbarPixels, topMax);
  return (
    <section
      ref={card}
      class="anchored-card floating panel"
      aria-label={label}
      style={{ left: `${left}px`, top: `${top}px` }}
    >
      {children}
    </section>
  );
}
