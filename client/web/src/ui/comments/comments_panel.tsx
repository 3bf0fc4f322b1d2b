import type { Thread } from "@cotile/sdk/messages";
import { MessageSquarePlus } from "lucide-preact";
import { CommandButton } from "../controls/command_button";
import { Checkbox } from "../controls/fields";
import { Problem } from "../controls/problem";
import { Panel } from "../panels/panel";
import type { Workspace } from "../shell/workspace";
import { counted } from "../words";
import { Byline } from "./byline";

export function CommentsPanel(workspace: Workspace) {
  const { editor } = workspace;
  const { threads, shown, showsResolved, error } = editor.comments;
  const resolved = threads.value.filter((thread) => thread.resolved).length;
  return (
    <Panel title="Comments" actions={<CommandButton editor={editor} id="comment" icon={MessageSquarePlus} />}>
      <Problem of={error.value} />
      {shown.value.length === 0 && (
        <p class="panel-note">No open threads. Press Shift+C and click the map to start one.</p>
      )}
      <ul aria-label="Threads">
        {shown.value.toReversed().map((thread) => (
          <ThreadRow key={thread.id} {...workspace} thread={thread} />
        ))}
      </ul>
      {resolved > 0 && (
        <div class="panel-form resolved-filter">
          <Checkbox
            label={`Show ${counted(resolved, "resolved thread")}`}
            checked={showsResolved.value}
            onChange={(to) => (showsResolved.value = to)}
          />
        </div>
      )}
    </Panel>
  );
}

function ThreadRow({ camera, editor, thread }: Workspace & { thread: Thread }) {
  const [first, ...replies] = thread.comments;
  if (!first) return null;

  function open() {
    editor.presence.follow(undefined);
    if (thread.at) camera.centreOn(thread.at);
    editor.comments.open(thread.id);
  }

  return (
    <li class="entry">
      <button
        type="button"
        class="entry-face"
        aria-expanded={editor.comments.openThread.value === thread}
        onClick={open}
      >
        <span class="cluster">
          <span class="entry-title truncate spacer" dir="auto">
            {first.text}
          </span>
          {thread.resolved && <span class="badge">resolved</span>}
          {thread.unread > 0 && <span class="badge count">{thread.unread} new</span>}
        </span>
        <Byline comment={first} />
        {replies.length > 0 && (
          <span class="muted">{replies.length === 1 ? "1 reply" : `${replies.length} replies`}</span>
        )}
      </button>
    </li>
  );
}
