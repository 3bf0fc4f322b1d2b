import { mayDelete, mayResolve } from "@cotile/sdk";
import { emptyRect, type Point } from "@cotile/sdk/geometry";
import type { Thread } from "@cotile/sdk/messages";
import { Check, Link, RotateCcw, Trash2, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useAttempt } from "../controls/attempt";
import { IconButton } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { Problem } from "../controls/problem";
import { AnchoredCard } from "../editor/anchored_card";
import { share } from "../editor/sharing";
import type { PanelProps } from "../shell/workspace";
import { Byline } from "./byline";
import { CommentForm } from "./comment_form";

export function DraftCard({ camera, editor: { comments }, at }: PanelProps & { at: Point }) {
  const close = () => comments.close();
  return (
    <AnchoredCard camera={camera} anchor={{ ...emptyRect, ...at }} label="New comment">
      <header>
        <h2>New comment</h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </header>
      <CommentForm
        label="Your comment"
        action="Comment"
        focusOn={at}
        onSend={(text) => comments.start(at, text)}
        onEscape={close}
      />
    </AnchoredCard>
  );
}

export function ThreadCard({ thread, ...props }: PanelProps & { thread: Thread }) {
  const { session, camera, editor, member } = props;
  const { id, at = emptyRect, resolved } = thread;
  const { attempt, problem } = useAttempt();
  const list = useRef<HTMLUListElement>(null);
  const close = () => editor.comments.close();

  useEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
    // If this fails, the comments just stay unread.
    if (thread.unread > 0) editor.comments.markRead(thread).catch(() => {});
  }, [thread.comments.at(-1)?.id]);

  async function toggleResolved() {
    await session.review.changeThread(id, { resolved: !resolved });
    if (!resolved) close();
  }

  function shareThread() {
    camera.centreOn(at);
    share(props);
  }

  function remove(comment: bigint) {
    const run = () => session.review.deleteComment(id, comment);
    openDialog(
      <Dialog title="Delete comment?" action={{ label: "Delete", danger: true, run }}>
        <p>It goes for good, for everyone.</p>
      </Dialog>,
    );
  }

  return (
    <AnchoredCard camera={camera} anchor={{ ...emptyRect, ...at }} label="Thread">
      <header>
        <h2>{resolved ? "Resolved thread" : "Thread"}</h2>
        <div class="cluster">
          {mayResolve(member, thread) && (
            <IconButton
              icon={resolved ? RotateCcw : Check}
              label={resolved ? "Reopen" : "Resolve"}
              onClick={() => attempt(toggleResolved)}
            />
          )}
          <IconButton icon={Link} label="Link to this thread" onClick={shareThread} />
          <IconButton icon={X} label="Close" onClick={close} />
        </div>
      </header>
      <Problem of={problem} />
      <ul ref={list} class="scrolling-list">
        {thread.comments.map((comment) => (
          <li key={comment.id} class="comment">
            <div class="cluster">
              <Byline comment={comment} />
              {mayDelete(member, comment) && (
                <IconButton icon={Trash2} label="Delete comment" onClick={() => remove(comment.id)} />
              )}
            </div>
            <p dir="auto">{comment.text}</p>
          </li>
        ))}
      </ul>
      <CommentForm
        label="Your reply"
        action="Reply"
        onSend={(text) => session.review.reply(id, text)}
        onEscape={close}
      />
    </AnchoredCard>
  );
}
