import {
  Brush,
  Eraser,
  Lock,
  MessageSquarePlus,
  MousePointer2,
  PaintBucket,
  Pipette,
  SprayCan,
  Square,
  SquareDashed,
  Stamp,
  TreePine,
  UserRoundSearch,
} from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { attachEditor } from "../../editor/attach";
import type { Editor } from "../../editor/editor";
import { MapView } from "../../render/map_view";
import { ConflictCard } from "../changes/conflicts";
import { FlipBar, OtherSides } from "../changes/sides";
import { Pins } from "../comments/pins";
import { Button } from "../controls/buttons";
import { CommandButton } from "../controls/command_button";
import { BlameCard } from "../history/blame_card";
import { VersionBanner } from "../history/version_banner";
import type { PanelProps, Workspace } from "../shell/workspace";
import { Hints } from "./hints";

/** The map, and what floats over its edges. */
export function Stage(workspace: PanelProps) {
  const { session, camera, editor } = workspace;
  const inspected = editor.tools.inspect.inspected.value;
  const map = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    if (!map.current || !canvas.current) return;
    const view = new MapView(canvas.current, session, camera, editor.view.animation);
    const detach = attachEditor(editor, map.current);
    return () => {
      detach();
      view.dispose();
    };
  }, [session, camera, editor]);

  return (
    <main class="stage">
      {editor.canEdit.value && <Toolbar editor={editor} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: its keys are the editor's commands. */}
      <div ref={map} class="map" role="application" aria-label="Map view" tabIndex={0}>
        <canvas ref={canvas} id="map" role="img" aria-label="Map" />
        <OtherSides editor={editor} />
      </div>
      <Pins {...workspace} />
      {editor.merge.value && <ConflictCard editor={editor} merge={editor.merge.value} />}
      <FlipBar editor={editor} />
      <Following {...workspace} />
      <Unfinished editor={editor} />
      <Hints {...workspace} />
      {inspected && <BlameCard editor={editor} inspected={inspected} />}
      <VersionBanner session={session} />
    </main>
  );
}

function Toolbar({ editor }: { editor: Editor }) {
  return (
    <div class="toolbar cluster floating" role="toolbar" aria-label="Tools">
      {editor.choices.takesTerrain.value && <CommandButton editor={editor} id="brush" icon={Brush} />}
      <CommandButton editor={editor} id="eraser" icon={Eraser} />
      <CommandButton editor={editor} id="rectangle" icon={Square} />
      <CommandButton editor={editor} id="fill" icon={PaintBucket} />
      {editor.choices.hasTiles.value && <CommandButton editor={editor} id="stamp" icon={Stamp} />}
      <CommandButton editor={editor} id="picker" icon={Pipette} />
      <span class="divider" />
      <CommandButton editor={editor} id="place" icon={TreePine} />
      <CommandButton editor={editor} id="scatter" icon={SprayCan} />
      <CommandButton editor={editor} id="select" icon={MousePointer2} />
      <CommandButton editor={editor} id="area" icon={SquareDashed} />
      <span class="divider" />
      <CommandButton editor={editor} id="lock" icon={Lock} />
      <CommandButton editor={editor} id="inspect" icon={UserRoundSearch} />
      <CommandButton editor={editor} id="comment" icon={MessageSquarePlus} />
    </div>
  );
}

/** What Enter and Escape do, for those without a keyboard. */
function Unfinished({ editor }: { editor: Editor }) {
  const isDrawing = editor.pathTool.points.value.length > 0;
  if (!isDrawing && !editor.clipboard.pasting.value) return null;
  return (
    <div class="following floating cluster">
      <span class="truncate">{isDrawing ? "Add the next point" : "Choose where to paste"}</span>
      {isDrawing && <Button label="Finish" tone="primary" onClick={() => editor.pathTool.finish()} />}
      <Button label="Cancel" onClick={() => editor.cancel()} />
    </div>
  );
}

function Following({ session, editor }: Workspace) {
  const id = editor.presence.following.value;
  const followed = id !== undefined && session.peers.value.find((other) => other.id === id);
  if (!followed) return null;
  return (
    <div class="following floating cluster">
      <span class="truncate">Following {followed.member.name}</span>
      <Button label="Stop" onClick={() => editor.presence.follow(undefined)} />
    </div>
  );
}
