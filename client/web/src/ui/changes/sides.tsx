// The two states of a comparison on the stage.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import type { MapSession } from "../../engine/session";
import { MapView } from "../../render/map_view";
import { Segments } from "../controls/segments";

/** They lie over the open map's canvas. A hidden one is drawn too, so that a flip never waits. */
export function OtherSides({ editor }: { editor: Editor }) {
  const others = editor.comparison.sides.value.filter(({ session }) => session !== editor.session);
  return (
    <div class="other-sides">
      {others.map(({ label, session }) => (
        <SideCanvas key={session} editor={editor} session={session} label={label} />
      ))}
    </div>
  );
}

function SideCanvas({ editor, session, label }: { editor: Editor; session: MapSession; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const view = new MapView(canvas.current, session, editor.camera, editor.view.animation);
    const stopFollowing = editor.view.applyTo(session);
    return () => {
      stopFollowing();
      view.dispose();
    };
  }, [editor, session]);
  const visibility = editor.comparison.shown.value === session ? "visible" : "hidden";
  return <canvas ref={canvas} role="img" aria-label={label} style={{ visibility }} />;
}

export function FlipBar({ editor: { comparison } }: { editor: Editor }) {
  const sides = comparison.sides.value;
  if (sides.length === 0) return null;
  return (
    <div class="flip-bar floating cluster">
      <Segments
        label="State in view"
        options={sides.map(({ label }, index) => [index, label] as const)}
        value={comparison.shownIndex.value}
        onChange={(index) => (comparison.shownIndex.value = index)}
      />
      <kbd title="Flips between them">V</kbd>
    </div>
  );
}
