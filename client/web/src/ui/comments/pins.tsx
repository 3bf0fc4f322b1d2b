import { containsPoint, grown, type Point } from "@cotile/sdk/geometry";
import type { Thread } from "@cotile/sdk/messages";
import type { Camera } from "../../render/camera";
import { colourOf } from "../../render/member_colour";
import type { PanelProps, Workspace } from "../shell/workspace";
import { DraftCard, ThreadCard } from "./thread_card";

const pinPixels = 26;

/** A pin for each thread in view, and the card of the one that is open. */
export function Pins(props: PanelProps) {
  const { camera, editor } = props;
  const { shown, openThread, draft } = editor.comments;
  // The camera is read only while there are pins, so that a map without any pans at no cost.
  const inView = ({ at }: Thread) =>
    at && containsPoint(grown(camera.view.value, pinPixels / camera.zoom.value), at);
  return (
    <>
      {shown.value.filter(inView).map((thread) => (
        <Pin key={thread.id} {...props} thread={thread} />
      ))}
      {openThread.value && <ThreadCard key={openThread.value.id} {...props} thread={openThread.value} />}
      {draft.value && <span class="pin" style={positionOf(camera, draft.value)} />}
      {draft.value && <DraftCard {...props} at={draft.value} />}
    </>
  );
}

function Pin({ camera, editor: { comments }, thread }: Workspace & { thread: Thread }) {
  const [first] = thread.comments;
  if (!first || !thread.at) return null;
  const isOpen = comments.openThread.value === thread;
  const [initial] = first.authorName.toUpperCase();
  return (
    <button
      type="button"
      class={`pin ${thread.resolved ? "resolved" : ""} ${thread.unread > 0 ? "unread" : ""}`}
      style={{ ...positionOf(camera, thread.at), background: colourOf({ id: first.author }) }}
      aria-label={`Thread by ${first.authorName}`}
      aria-expanded={isOpen}
      title={first.text}
      onClick={() => (isOpen ? comments.close() : comments.open(thread.id))}
    >
      {initial}
    </button>
  );
}

/** A pin's point is its bottom left. */
function positionOf(camera: Camera, pixel: Point) {
  const { x, y } = camera.toScreen(pixel);
  return { translate: `${x}px calc(${y}px - 100%)` };
}
