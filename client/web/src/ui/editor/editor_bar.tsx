import { isProject } from "@cotile/sdk";
import type { Signal } from "@preact/signals";
import {
  CircleHelp,
  Download,
  GitCompareArrows,
  LibraryBig,
  Link,
  MessageSquare,
  PanelsLeftRight,
  Redo2,
  Undo2,
} from "lucide-preact";
import type { MapSession } from "../../engine/session";
import { TopBar } from "../account/top_bar";
import { Button, IconButton } from "../controls/buttons";
import { CommandButton } from "../controls/command_button";
import { openExport } from "../exchange/export_dialog";
import type { PanelProps } from "../shell/workspace";
import { share } from "./sharing";
import type { Tab } from "./side_tabs";

interface Props extends PanelProps {
  panelsShown: Signal<boolean>;
  libraryShown: Signal<boolean>;
  tab: Signal<Tab>;
}

export function EditorBar(props: Props) {
  const { session, editor, member, panelsShown, libraryShown } = props;
  const isMap = !isProject(session.name.value);
  return (
    <TopBar member={member} home="Maps">
      <span class="muted">/</span>
      <h1 class="truncate">{session.name.value}</h1>
      {!editor.canEdit.value && <span class="badge">View only</span>}
      <SaveState session={session} />
      <span class="spacer" />
      <div class="cluster">
        {editor.canEdit.value && (
          <>
            <CommandButton editor={editor} id="undo" icon={Undo2} />
            <CommandButton editor={editor} id="redo" icon={Redo2} />
            <span class="divider" />
          </>
        )}
        {editor.comments.isOffered && <ReviewButtons {...props} />}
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
      </div>
      <Button icon={Link} label="Share" tone="primary" onClick={() => share(props)} />
    </TopBar>
  );
}

function ReviewButtons({ editor, panelsShown, libraryShown, tab }: Props) {
  const unread = editor.comments.unread.value;
  const switchTo = (own: Tab) => {
    const pressed = panelsShown.value && tab.value === own;
    const onClick = () => {
      tab.value = pressed ? "Map" : own;
      panelsShown.value = true;
      libraryShown.value = false;
    };
    return { label: own, pressed, onClick };
  };
  return (
    <>
      <IconButton icon={MessageSquare} {...switchTo("Comments")} />
      {unread > 0 && (
        <span class="badge count unread-count" role="status" aria-label="Unread comments">
          {unread}
        </span>
      )}
      <IconButton icon={GitCompareArrows} {...switchTo("Changes")} />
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
