import { projectOf, type RefusalError } from "@cotile/sdk";
import { type Member, Refusal_Code } from "@cotile/sdk/messages";
import { useEffect, useState } from "preact/hooks";
import { Editor } from "../../editor/editor";
import { keepEdits } from "../../engine/kept_edits";
import { MapSession } from "../../engine/session";
import { Camera } from "../../render/camera";
import { beginVisit } from "../../review/last_visit";
import { DropZone } from "../art/drop_zone";
import { closeDialog, openDialog } from "../controls/dialog";
import { toast } from "../controls/toasts";
import { MissingVersionPage } from "../history/version_banner";
import { LibraryView } from "../library/library_view";
import { LayerPanel, NewLayerDialog } from "../panels/layer_panel";
import { LockPanel } from "../panels/lock_panel";
import { MapPanel } from "../panels/map_panel";
import { BrushPanel } from "../panels/palette/brush_panel";
import { PrefabPanel } from "../panels/palette/prefab_panel";
import { ScatterPanel } from "../panels/palette/scatter_panel";
import { ShapePanel } from "../panels/palette/shape_panel";
import { SpritePanel } from "../panels/palette/sprite_panel";
import { TerrainPanel } from "../panels/palette/terrain_panel";
import { TilePanel } from "../panels/palette/tile_panel";
import { PeerPanel } from "../panels/peer_panel";
import { ProjectPanel } from "../panels/project_panel";
import { SelectionPanel } from "../panels/selection_panel";
import { SignedOutPage } from "../people/signed_out_page";
import { SubjectPanel } from "../properties/subject_panel";
import { api } from "../shell/account";
import { mapAddress, versionInAddress } from "../shell/address";
import { Layout } from "../shell/layout";
import { leaveFor, useLeaveGuard } from "../shell/leaving";
import { useLoaded } from "../shell/loading";
import { FailurePage, MissingMapPage, useTitle } from "../shell/notice_page";
import type { PanelProps, Workspace } from "../shell/workspace";
import { EditorBar } from "./editor_bar";
import { HelpDialog } from "./help_dialog";
import { MapPalette } from "./map_palette";
import { useCurrentAddress } from "./sharing";
import { SideTabs } from "./side_tabs";
import { Stage } from "./stage";
import { StatusBar } from "./status_bar";

async function openWorkspace(name: string): Promise<Workspace> {
  const session = await MapSession.open(api, name, { namedVersion: versionInAddress() });
  const camera = new Camera(session);
  const layout = new Layout(session);
  const editor: Editor = new Editor(session, camera, {
    notify: (message, remedy) => toast("notice", message, remedy),
    showHelp: () => openDialog(<HelpDialog />),
    showPalette: () => openDialog(<MapPalette {...workspace} />),
    showNewLayer: () => openDialog(<NewLayerDialog {...workspace} kind={editor.layerKind} />),
    openMap: (other) => leaveFor(mapAddress(other)),
  });
  const workspace: Workspace = { session, camera, editor, layout };
  keepEdits(session);
  session.notices.on(({ kind, message, code }) => {
    const seeLocks = { label: "See the locks", run: () => layout.show(layout.tabs[0]) };
    toast(
      kind === "refusal" ? "problem" : "notice",
      message,
      code === Refusal_Code.LOCKED ? seeLocks : undefined,
    );
  });
  editor.subject.subscribe((subject) => subject && layout.show(layout.tabs[0]));
  return workspace;
}

export function EditorPage({ member, name }: { member: Member; name: string }) {
  const { value: workspace, error } = useLoaded(() => openWorkspace(name));
  if (error) return <FailurePage error={error} />;
  if (!workspace) return null;

  const { session } = workspace;
  const connection = session.connection.value;
  if (connection.kind === "ended") return <EndedPage session={session} reason={connection.reason} />;
  const outline = session.outline.value;
  if (!outline)
    return (
      <main class="notice-page muted">
        <h1 class="opening">
          {session.isOffline ? `Waiting for the server to open ${name}…` : `Opening ${name}…`}
        </h1>
      </main>
    );
  return <OpenMap {...workspace} outline={outline} member={session.member.value ?? member} />;
}

function EndedPage({ session, reason }: { session: MapSession; reason: RefusalError }) {
  if (reason.code === Refusal_Code.UNAUTHENTICATED)
    return <SignedOutPage session={session} reason={reason.plainMessage} />;
  // The server answers INVALID to a name that no map can have.
  const missing = [Refusal_Code.NOT_FOUND, Refusal_Code.INVALID].includes(reason.code);
  if (!missing) return <FailurePage error={reason} />;
  if (session.namedVersion) return <MissingVersionPage session={session} reason={reason.plainMessage} />;
  return <MissingMapPage name={session.name.value} />;
}

function OpenMap(panel: PanelProps) {
  const { session, editor } = panel;
  const canEdit = editor.canEdit.value;
  const { panelsShown, libraryShown, sheet } = panel.layout;
  const showsMap = !libraryShown.value;
  const [lastVisitMs] = useState(() => (session.namedVersion ? undefined : beginVisit(session)));
  useEffect(() => void editor.neighbours.load(), [editor]);
  useTitle(session.name.value);
  useCurrentAddress(panel);
  useLeaveGuard(session);
  useEffect(() => closeDialog, []);

  return (
    <div class="editor" data-sheet={sheet.value}>
      <EditorBar {...panel} />
      {showsMap ? <Stage {...panel} /> : <LibraryView {...panel} />}
      {panelsShown.value && canEdit && showsMap && (
        <aside class="side left" aria-label="Palettes">
          {editor.tool.value !== "scatter" && <BrushPanel {...panel} />}
          <ShapePanel {...panel} />
          {editor.tool.value === "scatter" ? (
            <ScatterPanel {...panel} />
          ) : (
            editor.choices.takesTerrain.value && <TerrainPanel {...panel} />
          )}
          <TilePanel {...panel} />
          <SpritePanel {...panel} />
          <PrefabPanel {...panel} />
        </aside>
      )}
      {panelsShown.value && (
        <aside class="side right" aria-label="Inspector">
          <SideTabs {...panel} lastVisitMs={lastVisitMs}>
            {showsMap && <MapPanel {...panel} />}
            {projectOf(session.name.value) && <ProjectPanel {...panel} />}
            {showsMap && <LayerPanel {...panel} />}
            {showsMap && canEdit && <SelectionPanel {...panel} />}
            {canEdit && <SubjectPanel {...panel} withPalette={!showsMap} />}
            {showsMap && <LockPanel {...panel} />}
            <PeerPanel {...panel} />
          </SideTabs>
        </aside>
      )}
      <StatusBar {...panel} showsMap={showsMap} />
      <DropZone {...panel} withHint={showsMap} />
    </div>
  );
}
