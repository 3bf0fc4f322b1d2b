import { useEffect } from "preact/hooks";
import { Dialog, openDialog } from "../controls/dialog";
import { counted } from "../words";

let countUnsent = () => 0;

/** While the component is shown, leaving the page with edits unsent asks first. */
export function useLeaveGuard(unsent: () => number) {
  useEffect(() => {
    countUnsent = unsent;
    const ask = (event: Event) => {
      if (countUnsent() > 0) event.preventDefault();
    };
    addEventListener("beforeunload", ask);
    return () => {
      countUnsent = () => 0;
      removeEventListener("beforeunload", ask);
    };
  }, [unsent]);
}

/** For the page's own ways out. It says more than the browser's question, which tablets may not ask at all. */
export function leave(go: () => void) {
  if (countUnsent() === 0) return go();
  const discard = () => {
    countUnsent = () => 0;
    go();
  };
  openDialog(
    <Dialog title="Leave with edits unsent?" action={{ label: "Leave anyway", danger: true, run: discard }}>
      <p>
        The server has yet to get {counted(countUnsent(), "edit")}. Leaving now loses that work. If you stay,
        it is sent as soon as the server can be reached.
      </p>
    </Dialog>,
  );
}
