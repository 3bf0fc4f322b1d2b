import type { Point } from "@cotile/sdk/geometry";
import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import { contextOf } from "../../render/canvas";
import { Picture } from "../controls/picture";

interface Props {
  image: ImageBitmap;
  label: string;
  zoom: number;
  /** Both get a pixel of the image. */
  onPress: (pixel: Point) => void;
  onDrag?: (pixel: Point) => void;
  /** SVG shapes, in the image's pixels. */
  children: ComponentChildren;
}

/** The dropped image, to point at. */
export function SheetImage({ image, label, zoom, onPress, onDrag, children }: Props) {
  const { width, height } = image;
  const draw = useCallback((canvas: HTMLCanvasElement) => contextOf(canvas).drawImage(image, 0, 0), [image]);
  const pixelAt = (event: PointerEvent & { currentTarget: Element }) => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return { x: (event.clientX - left) / zoom, y: (event.clientY - top) / zoom };
  };
  return (
    <div class="sheet-image">
      <div style={{ width: `${width * zoom}px`, height: `${height * zoom}px` }}>
        <Picture class="art-preview" size={image} draw={draw} />
        <svg
          role="img"
          aria-label={label}
          viewBox={`0 0 ${width} ${height}`}
          onPointerDown={(event) => onPress(pixelAt(event))}
          onPointerMove={(event) => event.buttons !== 0 && onDrag?.(pixelAt(event))}
        >
          {children}
        </svg>
      </div>
    </div>
  );
}
