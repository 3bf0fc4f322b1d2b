import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAttempt } from "../controls/attempt";
import { Problem } from "../controls/problem";

interface Props {
  label: string;
  action: string;
  /** The field takes the focus whenever this becomes another value. */
  focusOn?: unknown;
  /** If it throws, the text stays and the form shows why. */
  onSend: (text: string) => Promise<unknown>;
  onEscape: () => void;
}

/** Enter sends, and Shift+Enter starts a new line. */
export function CommentForm({ label, action, focusOn, onSend, onEscape }: Props) {
  const text = useSignal("");
  const field = useRef<HTMLTextAreaElement>(null);
  const { attempt, problem, busy } = useAttempt();
  const isBlank = text.value.trim() === "";
  useLayoutEffect(() => {
    if (focusOn) field.current?.focus({ preventScroll: true });
  }, [focusOn]);

  function send(event: Event) {
    event.preventDefault();
    if (isBlank) return;
    void attempt(async () => {
      await onSend(text.value.trim());
      text.value = "";
    });
  }

  function pressKey(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) send(event);
    if (event.key === "Escape") onEscape();
  }

  return (
    <form class="comment-form panel-form stack" onSubmit={send} aria-busy={busy}>
      <textarea
        ref={field}
        rows={2}
        aria-label={label}
        placeholder={label}
        readOnly={busy}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
        onKeyDown={pressKey}
      />
      <Problem of={problem} />
      <button type="submit" class="button primary" disabled={isBlank}>
        {action}
      </button>
    </form>
  );
}
