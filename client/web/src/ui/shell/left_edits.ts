import type { Member } from "@cotile/sdk/messages";
import { useEffect } from "preact/hooks";
import { takeOverLeftEdits } from "../../engine/kept_edits";
import type { MapSession } from "../../engine/session";
import { toast } from "../controls/toasts";
import { counted } from "../words";
import { api } from "./account";

const intervalMs = 5_000;

/** Sends the edits that the member's closed or crashed tabs have left in this browser, and says so. */
export function useLeftEdits(member: Member | undefined) {
  useEffect(() => {
    if (!member) return;
    let timer: ReturnType<typeof setTimeout>;
    const look = async () => {
      for (const session of await takeOverLeftEdits(api, member.id).catch(() => [])) finish(session);
      // The jitter keeps two tabs from always asking at once.
      timer = setTimeout(look, intervalMs * (0.5 + Math.random()));
    };
    void look();
    return () => clearTimeout(timer);
  }, [member?.id]);
}

function finish(session: MapSession) {
  const count = session.unsent.peek();
  let anyRefused = false;
  session.notices.on(({ kind, message }) => {
    anyRefused ||= kind === "refusal";
    toast(
      kind === "refusal" ? "problem" : "notice",
      `Of your earlier work on ${session.name.peek()}: ${message}`,
    );
  });
  // The answers' notices come just after the outbox has changed.
  session.outboxVersion.subscribe(() =>
    queueMicrotask(() => {
      if (session.connection.peek().kind !== "online" || session.saveUnsent()?.edits.length) return;
      session.close();
      if (count > 0 && !anyRefused)
        toast("notice", `Saved ${counted(count, "edit")} from your earlier work on ${session.name.peek()}.`);
    }),
  );
}
