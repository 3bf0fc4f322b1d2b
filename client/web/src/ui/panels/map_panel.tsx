import type { Rect } from "@cotile/sdk/geometry";
import { useSignal } from "@preact/signals";
import { Scaling, SlidersHorizontal } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { Minimap } from "../../render/minimap";
import { IconButton } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { NumberField } from "../controls/fields";
import { type PanelProps, submitAndWait } from "../shell/workspace";
import { dimensions } from "../words";
import { Panel } from "./panel";

export function MapPanel({ session, camera, editor, outline }: PanelProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    const minimap = new Minimap(canvas.current, session, camera);
    return () => minimap.dispose();
  }, [session, camera]);

  const actions = (
    <>
      <span class="badge">{dimensions(outline.bounds)}</span>
      {editor.canEdit.value && (
        <>
          <IconButton
            icon={SlidersHorizontal}
            label="Map properties"
            onClick={() => (editor.subject.value = { kind: "map" })}
          />
          <IconButton
            icon={Scaling}
            label="Resize map"
            onClick={() => openDialog(<ResizeDialog session={session} />)}
          />
        </>
      )}
    </>
  );
  return (
    <Panel title="Overview" actions={actions}>
      <canvas ref={canvas} class="minimap" role="img" aria-label="Minimap" />
    </Panel>
  );
}

export function ResizeDialog({ session }: { session: MapSession }) {
  const top = useSignal(0);
  const left = useSignal(0);
  const right = useSignal(0);
  const bottom = useSignal(0);
  // Read at each render, so that this adds to a teammate's resizing instead of undoing it.
  const now = session.outline.value?.bounds;
  if (!now) return null;

  const bounds: Rect = {
    x: now.x - left.value,
    y: now.y - top.value,
    width: now.width + left.value + right.value,
    height: now.height + top.value + bottom.value,
  };
  const unchanged = [top, left, right, bottom].every((side) => side.value === 0);
  const resize = () => submitAndWait(session, { case: "resize", value: { bounds } });

  return (
    <Dialog title="Resize map" action={{ label: "Resize", disabled: unchanged, run: resize }}>
      <p class="muted">
        Add cells on any side, or take them away with a negative number. What falls outside is kept, and shows
        again if the map grows.
      </p>
      <div class="resize">
        <NumberField label="Top" value={top} />
        <NumberField label="Left" value={left} />
        <NumberField label="Right" value={right} />
        <NumberField label="Bottom" value={bottom} />
        <output aria-label="New size">{dimensions(bounds)}</output>
      </div>
    </Dialog>
  );
}
