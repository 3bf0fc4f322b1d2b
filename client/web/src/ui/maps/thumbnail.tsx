import { useEffect, useRef } from "preact/hooks";
import { decodeImage } from "../../render/art";
import { contextOf, restorations } from "../../render/canvas";

/** The server draws a thumbnail when asked, so only those that scroll into view are asked for. */
export function Thumbnail({ load }: { load: () => Promise<Blob> }) {
  const picture = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = picture.current;
    if (!canvas) return;
    const draw = (image: ImageBitmap) => {
      canvas.width = image.width;
      canvas.height = image.height;
      contextOf(canvas).drawImage(image, 0, 0);
    };
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      load().then(decodeImage).then(draw, console.warn);
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [load, restorations.value]);
  return (
    <div class="thumbnail">
      <canvas ref={picture} />
    </div>
  );
}
