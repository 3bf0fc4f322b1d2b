import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "./buttons";

interface Props {
  /** What the button acts on, for screen readers. */
  subject: string;
  warning: string;
  onRevoke: () => void;
  /** The row's other buttons, which make way for the question. */
  children?: ComponentChildren;
}

/** A button in a list's row that asks first, in that row. */
export function RevokeButton({ subject, warning, onRevoke, children }: Props) {
  const asking = useSignal(false);
  return (
    <>
      {asking.value ? (
        <>
          <span class="muted truncate">{warning}</span>
          <Button label="Revoke for good" tone="danger" onClick={onRevoke} />
        </>
      ) : (
        children
      )}
      <Button
        label={asking.value ? "Keep" : "Revoke"}
        subject={asking.value ? undefined : subject}
        onClick={() => (asking.value = !asking.value)}
      />
    </>
  );
}
