import { mayReverse } from "@cotile/sdk";
import { type Gesture, Gesture_State } from "@cotile/sdk/messages";
import { LocateFixed } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Editor } from "../../editor/editor";
import { colourOf } from "../../render/member_colour";
import { Button, IconButton } from "../controls/buttons";
import { Time } from "./time";

export function titleOf({ run, summary }: Gesture): string {
  return run || summary;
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
  const revert = () =>
    session.submit({
      action: { case: "revert", value: { target: { case: "gesture", value: gesture.id }, bringBack: !live } },
    });

  return (
    <li class={live ? "entry" : "entry left-out"}>
      <button
        type="button"
        class="entry-face"
        aria-expanded={chosen}
        onClick={() => (chosen ? highlight.clear() : highlight.show({ gesture: gesture.id }))}
      >
        <span class="cluster">
          <span class="entry-title wrapped">{titleOf(gesture)}</span>
          {gesture.run && <span class="badge">run</span>}
          {!live && <span class="badge">{Gesture_State[gesture.state]?.toLowerCase()}</span>}
        </span>
        <span class="cluster muted">
          <span class="dot" style={{ background: colourOf({ id: gesture.author }) }} />
          <bdi class="truncate">{gesture.authorName}</bdi>·<Time ms={gesture.endedMs} />
        </span>
        {gesture.run && <span class="muted wrapped">{gesture.summary}</span>}
        {gesture.revertedBy && (
          <span class="muted">
            Reverted by <bdi>{gesture.revertedBy}</bdi>
          </span>
        )}
      </button>
      {chosen && (
        <div class="entry-actions cluster">
          {isReversible && <Button label={live ? "Revert" : "Bring back"} onClick={revert} />}
          <span class="spacer" />
          {children}
          <JumpButton editor={editor} />
        </div>
      )}
      {chosen && gesture.revertedBy && !isReversible && (
        <p class="panel-note">Only an admin can bring it back.</p>
      )}
      {chosen && gesture.state === Gesture_State.UNDONE && !isReversible && (
        <p class="panel-note">Its author undid it, so only they can bring it back.</p>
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
