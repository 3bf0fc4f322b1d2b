import type { Size } from "@cotile/sdk/geometry";
import { useCallback, useEffect, useRef } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { restorations } from "../../render/canvas";
import { type ArtEntry, drawSwatch } from "../../render/swatches";

interface Props {
  size: Size;
  class?: string;
  /** Without one, the picture is decoration. */
  label?: string;
  draw: (canvas: HTMLCanvasElement) => void | Promise<void>;
}

/** A canvas that is drawn again whenever `draw` is another function. */
export function Picture({ size: { width, height }, label, draw, ...rest }: Props) {
  const picture = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = picture.current;
    if (!canvas) return;
    canvas.width = width;
    canvas.height = height;
    // Art that cannot be fetched, as when offline, leaves the picture blank.
    Promise.resolve(draw(canvas)).catch(console.warn);
  }, [draw, width, height, restorations.value]);
  return <canvas ref={picture} class={rest.class} role="img" aria-label={label} aria-hidden={!label} />;
}

interface SwatchProps {
  session: MapSession;
  art: ArtEntry;
  side: number;
  class?: string;
}

export function Swatch({ session, art, side, ...rest }: SwatchProps) {
  const draw = useCallback((canvas: HTMLCanvasElement) => drawSwatch(canvas, session, art), [session, art]);
  return <Picture size={{ width: side, height: side }} draw={draw} {...rest} />;
}
