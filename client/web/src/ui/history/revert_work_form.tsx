import { X } from "lucide-preact";
import { useCallback, useEffect, useRef } from "preact/hooks";
import type { Editor } from "../../editor/editor";
import { Button, IconButton } from "../controls/buttons";
import { Field } from "../controls/fields";
import { Segments } from "../controls/segments";
import { toast } from "../controls/toasts";
import { counted } from "../words";
import { useFollowed } from "./following";
import { HighlightNote, JumpButton } from "./gesture_row";

const minuteMs = 60_000;

/** As a datetime-local input spells it. */
function localTime(timeMs: bigint): string {
  const time = new Date(Number(timeMs));
  return new Date(time.getTime() - time.getTimezoneOffset() * minuteMs).toISOString().slice(0, 19);
}

interface Props {
  editor: Editor;
  work: { member: string; sinceMs: bigint; bringBack?: boolean };
}

const sides = [
  [false, "In the map"],
  [true, "Reverted last"],
] as const;

/** This is not a dialog, so that the highlight can be seen and the map moved before anything is reverted. */
export function RevertWorkForm({ editor, work }: Props) {
  const { session, highlight } = editor;
  const since = useRef<HTMLInputElement>(null);
  useEffect(() => since.current?.focus(), []);
  useFollowed(
    session,
    useCallback(() => highlight.refresh(), [highlight]),
  );
  const { member, sinceMs, bringBack = false } = work;
  const touched = highlight.touched.value;

  const steps = counted(Number(touched?.gestures ?? 0), "step");

  function changeTime(text: string) {
    const timeMs = new Date(text).getTime();
    if (timeMs >= 0) highlight.show({ ...work, sinceMs: BigInt(timeMs) });
  }

  // `through` keeps it to what is highlighted, though the member may have gone on since.
  async function send() {
    if (!touched || !since.current?.reportValidity()) return;
    const target = { case: "work", value: { member, sinceMs, through: touched.revision } } as const;
    const { refusal } = await session.submit({ action: { case: "revert", value: { target, bringBack } } });
    if (!refusal) toast("notice", `${bringBack ? "Brought back" : "Reverted"} ${steps} by ${member}.`);
  }

  return (
    <section class="revert-work stack" aria-label="Revert a member's work">
      <div class="cluster">
        <h3 class="truncate spacer">All by {work.member}</h3>
        <JumpButton editor={editor} />
        <IconButton icon={X} label="Close" onClick={() => highlight.clear()} />
      </div>
      <Field label="Since">
        <input
          ref={since}
          type="datetime-local"
          step={1}
          min="1970-01-02T00:00"
          required
          defaultValue={localTime(work.sinceMs)}
          onChange={(event) => changeTime(event.currentTarget.value)}
        />
      </Field>
      <Segments
        label="Which work"
        options={sides}
        value={bringBack}
        onChange={(to) => highlight.show({ ...work, bringBack: to })}
      />
      {!!touched?.gestures && <HighlightNote editor={editor} />}
      {touched?.outline && (
        <p class="warning">
          It also changed layers, art, properties or the map's size, which no highlight shows.
        </p>
      )}
      <Button
        label={`${bringBack ? "Bring back" : "Revert"} ${steps}`}
        tone={bringBack ? undefined : "danger"}
        disabled={!touched?.gestures}
        onClick={send}
      />
    </section>
  );
}
