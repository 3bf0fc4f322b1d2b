import {
  BrickWall,
  Ghost,
  Grid3x3,
  Layers,
  type LucideIcon,
  Magnet,
  Maximize,
  Minus,
  Palette,
  Play,
  Plus,
  Tag,
} from "lucide-preact";
import { command } from "../../editor/commands";
import type { Editor } from "../../editor/editor";
import { obstacleTo } from "../../editor/obstacles";
import { CommandButton } from "../controls/command_button";
import type { Layout, SideBar } from "../shell/layout";
import type { Workspace } from "../shell/workspace";

export function StatusBar({ showsMap, ...workspace }: Workspace & { showsMap: boolean }) {
  const { editor, session, layout } = workspace;
  const saveProblem = session.saveProblem.value;
  return (
    <footer class="status-bar cluster">
      <div class="cluster spacer phone-only">
        {editor.canEdit.value && showsMap && (
          <SheetButton layout={layout} side="left" icon={Palette} label="Paint" />
        )}
        <SheetButton layout={layout} side="right" icon={Layers} label="Panels" />
      </div>
      {saveProblem ? (
        <span class="truncate spacer save-problem" role="alert" title={saveProblem}>
          Keep this page open: your edits are not saved yet. {saveProblem}
        </span>
      ) : (
        <span class="truncate spacer wide-only">{showsMap && <Hint editor={editor} />}</span>
      )}
      {showsMap && <ViewControls {...workspace} />}
    </footer>
  );
}

function SheetButton({
  layout,
  side,
  icon: Icon,
  label,
}: {
  layout: Layout;
  side: SideBar;
  icon: LucideIcon;
  label: string;
}) {
  return (
    <button
      type="button"
      class="text-button cluster"
      aria-pressed={layout.sheet.value === side}
      onClick={() => layout.toggleSheet(side)}
    >
      <Icon />
      {label}
    </button>
  );
}

function ViewControls(workspace: Workspace) {
  const { editor } = workspace;
  return (
    <>
      <div class="cluster wide-only">
        <HoveredCell editor={editor} />
        <CommandButton editor={editor} id="names" icon={Tag} />
        <CommandButton editor={editor} id="hiddenObjects" icon={Ghost} />
        {editor.choices.hasTiles.value && <CommandButton editor={editor} id="collision" icon={BrickWall} />}
        <CommandButton editor={editor} id="animation" icon={Play} />
        <CommandButton editor={editor} id="grid" icon={Grid3x3} />
        {editor.canEdit.value && <CommandButton editor={editor} id="snap" icon={Magnet} />}
        <span class="divider" />
      </div>
      <CommandButton editor={editor} id="zoomOut" icon={Minus} />
      <ZoomLevel {...workspace} />
      <CommandButton editor={editor} id="zoomIn" icon={Plus} />
      <CommandButton editor={editor} id="zoomFit" icon={Maximize} />
    </>
  );
}

/** One line on how to use the active tool. */
function Hint({ editor }: { editor: Editor }) {
  const tool = editor.activeTool.value;
  return obstacleTo(editor, tool)?.message ?? tool?.hint ?? "Drag to pan. Scroll to zoom.";
}

function HoveredCell({ editor }: { editor: Editor }) {
  const cell = editor.hoveredCell.value;
  return <span title="The cell under the pointer">{cell && `${cell.x}, ${cell.y}`}</span>;
}

function ZoomLevel({ camera, editor }: Workspace) {
  const reset = command("zoomReset");
  const percent = camera.zoom.value * 100;
  const level = `${percent < 10 ? Number(percent.toPrecision(2)) : Math.round(percent)}%`;
  return (
    <button type="button" class="text-button" title={reset.label} onClick={() => reset.run(editor)}>
      {level}
    </button>
  );
}
