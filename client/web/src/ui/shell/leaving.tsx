import type { Session } from "@cotile/sdk";
import type { AnchorHTMLAttributes } from "preact";
import { useEffect } from "preact/hooks";
import { editsAreKept } from "../../engine/kept_edits";
import { Dialog, openDialog } from "../controls/dialog";
import { counted } from "../words";

let countUnsent: (() => number) | undefined;
let discarding = false;

export function unsentEdits(): number {
  return countUnsent?.() ?? 0;
}

/** While the component is shown, leaving the page with edits unsent asks first. */
export function useLeaveGuard(session: Session) {
  useEffect(() => {
    const unsent = () => session.unsent.peek();
    countUnsent = unsent;
    const ask = (event: Event) => {
      if (unsent() > 0 && !discarding) event.preventDefault();
    };
    addEventListener("beforeunload", ask);
    return () => {
      if (countUnsent === unsent) countUnsent = undefined;
      removeEventListener("beforeunload", ask);
    };
  }, [session]);
}

/** For when the user has been told of what is unsent. */
export function leaveWithoutAsking(go: () => void) {
  discarding = true;
  go();
}

function leaveByLink(event: MouseEvent, address: string) {
  const opensNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (opensNewTab) return;
  event.preventDefault();
  leaveFor(address);
}

/** Its question says more than the browser's, which tablets may not ask at all. */
export function leaveFor(address: string) {
  const go = () => location.assign(address);
  if (unsentEdits() === 0) return go();
  const run = () => leaveWithoutAsking(go);
  openDialog(
    <Dialog
      title="Leave with edits unsent?"
      action={{ label: "Leave anyway", danger: !editsAreKept.value, run }}
    >
      <UnsentWarning />
    </Dialog>,
  );
}

export function UnsentWarning() {
  return (
    <p>
      The server has yet to get {counted(unsentEdits(), "edit")}.{" "}
      {editsAreKept.value
        ? "This browser keeps that work, and sends it when you next open cotile here."
        : "This browser cannot keep that work, so leaving now loses it."}{" "}
      If you stay, it is sent as soon as the server can be reached.
    </p>
  );
}

/** A link to another page of the editor. */
export function PageLink({ href, ...rest }: AnchorHTMLAttributes<HTMLAnchorElement> & { href: string }) {
  return <a {...rest} href={href} onClick={(event) => leaveByLink(event, href)} />;
}
