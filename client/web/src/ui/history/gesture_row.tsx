import { type EditOutcome, mayReverse, type Work } from "@cotile/sdk";
import { type Gesture, Gesture_State } from "@cotile/sdk/messages";
import { LocateFixed } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Editor } from "../../editor/editor";
import type { MapSession } from "../../engine/session";
import { editWords } from "../../gen/edit_words";
import { colourOf } from "../../render/member_colour";
import { Button, IconButton } from "../controls/buttons";
import { counted } from "../words";
import { Time } from "./time";

export function revert(session: MapSession, work: Work, bringBack: boolean): Promise<EditOutcome> {
  const target =
    "gesture" in work
      ? ({ case: "gesture", value: work.gesture } as const)
      : ({ case: "work", value: work } as const);
  return session.submit({ action: { case: "revert", value: { target, bringBack } } });
}

export function titleOf({ run, action }: Gesture): string {
  return run || (editWords[action] ?? "Edited");
}

function sizeOf({ corners, objects }: Gesture): string {
  const parts = [
    corners > 0n && counted(Number(corners), "corner"),
    objects > 0n && counted(Number(objects), "object"),
  ];
  return parts.filter(Boolean).join(", ");
}

interface Props {
  editor: Editor;
  gesture: Gesture;
  /** More buttons, shown while the row is chosen. */
  children?: ComponentChildren;
}

/** Choosing it highlights what it touched, and shows what can be done with it. */
export function GestureRow({ editor, gesture, children }: Props) {
  const { highlight, session } = editor;
  const work = highlight.work.value;
  const chosen = !!work && "gesture" in work && work.gesture === gesture.id;
  const live = gesture.state === Gesture_State.LIVE;
  const isReversible = mayReverse(session.member.value, gesture);
  const size = sizeOf(gesture);

  return (
    <li class={live ? "entry" : "entry left-out"}>
      <button
        type="button"
        class="entry-face"
        aria-expanded={chosen}
        onClick={() => (chosen ? highlight.clear() : highlight.show({ gesture: gesture.id }))}
      >
        <span class="cluster">
          <span class="entry-title truncate" title={gesture.run}>
            {titleOf(gesture)}
          </span>
          {gesture.run && <span class="badge">run</span>}
          {!live && <span class="badge">{Gesture_State[gesture.state]?.toLowerCase()}</span>}
        </span>
        <span class="cluster muted">
          <span class="dot" style={{ background: colourOf({ id: gesture.author }) }} />
          <bdi class="truncate">{gesture.authorName}</bdi>·<Time ms={gesture.endedMs} />
        </span>
        {size && <span class="muted">{size}</span>}
        {gesture.revertedBy && (
          <span class="muted">
            Reverted by <bdi>{gesture.revertedBy}</bdi>
          </span>
        )}
      </button>
      {chosen && (
        <div class="entry-actions cluster">
          {isReversible && (
            <Button label={live ? "Revert" : "Bring back"} onClick={() => revert(session, work, !live)} />
          )}
          <span class="spacer" />
          {children}
          <JumpButton editor={editor} />
        </div>
      )}
      {chosen && gesture.revertedBy && !isReversible && (
        <p class="panel-note">Only an admin can bring it back.</p>
      )}
      {chosen && <HighlightNote editor={editor} />}
    </li>
  );
}

export function JumpButton({ editor }: { editor: Editor }) {
  const extent = editor.highlight.marks.value?.extent;
  return (
    <IconButton
      icon={LocateFixed}
      label="Jump there"
      disabled={!extent}
      onClick={() => editor.jumpTo(extent)}
    />
  );
}

export function HighlightNote({ editor }: { editor: Editor }) {
  const marks = editor.highlight.marks.value;
  if (marks?.rough) return <p class="panel-note">That is too much to outline. The frame holds all of it.</p>;
  return marks && !marks.extent ? <p class="panel-note">No terrain or scenery to highlight.</p> : null;
}
