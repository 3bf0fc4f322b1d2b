import { isProject } from "@cotile/sdk";
import {
  CircleHelp,
  ClipboardPaste,
  Download,
  GitCompareArrows,
  LibraryBig,
  Link,
  MessageSquare,
  PanelsLeftRight,
  Redo2,
  Search,
  Undo2,
} from "lucide-preact";
import type { MapSession } from "../../engine/session";
import { TopBar } from "../account/top_bar";
import { Button, IconButton } from "../controls/buttons";
import { CommandButton } from "../controls/command_button";
import { openExport } from "../exchange/export_dialog";
import type { Tab } from "../shell/layout";
import type { PanelProps, Workspace } from "../shell/workspace";
import { share } from "./sharing";

export function EditorBar(props: PanelProps) {
  const { session, editor, member } = props;
  const { panelsShown, libraryShown } = props.layout;
  const isMap = !isProject(session.name.value);
  return (
    <TopBar member={member} home="Maps">
      <span class="muted wide-only">/</span>
      <h1 class="truncate">{session.name.value}</h1>
      {!editor.canEdit.value && <span class="badge">View only</span>}
      <SaveState session={session} />
      <span class="spacer" />
      <div class="cluster">
        {editor.canEdit.value && (
          <>
            <CommandButton editor={editor} id="undo" icon={Undo2} />
            <div class="cluster wide-only">
              <CommandButton editor={editor} id="redo" icon={Redo2} />
              {!libraryShown.value && <CommandButton editor={editor} id="paste" icon={ClipboardPaste} />}
              <span class="divider" />
            </div>
          </>
        )}
        <CommandButton editor={editor} id="palette" icon={Search} />
        {editor.comments.isOffered && <ReviewButtons {...props} />}
      </div>
      <div class="cluster wide-only">
        {isMap && (
          <>
            <IconButton
              icon={LibraryBig}
              label="Library"
              pressed={libraryShown.value}
              onClick={() => (libraryShown.value = !libraryShown.value)}
            />
            <IconButton icon={Download} label="Export" onClick={() => openExport(session)} />
          </>
        )}
        <IconButton
          icon={PanelsLeftRight}
          label={panelsShown.value ? "Hide panels" : "Show panels"}
          onClick={() => (panelsShown.value = !panelsShown.value)}
        />
        <CommandButton editor={editor} id="help" icon={CircleHelp} />
        <Button icon={Link} label="Share" tone="primary" onClick={() => share(props)} />
      </div>
    </TopBar>
  );
}

function ReviewButtons({ editor, layout }: Workspace) {
  const unread = editor.comments.unread.value;
  const switchTo = (own: Tab) => {
    const pressed = layout.panelsShown.value && layout.tab.value === own;
    return { label: own, pressed, onClick: () => (pressed ? layout.leaveTab() : layout.show(own)) };
  };
  return (
    <>
      <IconButton icon={MessageSquare} {...switchTo("Comments")} />
      {unread > 0 && (
        <span class="badge count unread-count" role="status" aria-label="Unread comments">
          {unread}
        </span>
      )}
      <div class="cluster wide-only">
        <IconButton icon={GitCompareArrows} {...switchTo("Changes")} />
      </div>
    </>
  );
}

function SaveState({ session }: { session: MapSession }) {
  const unsent = session.unsent.value;
  const offline = session.connection.value.kind !== "online";
  const words = [offline && "Offline", unsent > 0 && `${unsent.toLocaleString("en")} unsent`].filter(Boolean);
  const tone = offline ? "offline" : unsent > 0 ? "waiting" : "";
  return (
    // Only going offline is announced: the count changes with every stroke.
    <span
      class={`save-state cluster ${tone}`}
      role="status"
      aria-label="Save state"
      aria-live={offline ? "polite" : "off"}
    >
      {words.join(" · ") || "Saved"}
    </span>
  );
}
