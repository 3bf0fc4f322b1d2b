// Keeps each session's unanswered edits in the browser, and sends those that a closed or crashed tab has left.
//
// They are sent under the client id and the numbers that they had, so the server takes none twice. That holds
// even if their tab was only frozen, as long as it learns that they may have been sent.

import type { Api, Session, Unsent } from "@cotile/sdk";
import { effect, signal } from "@preact/signals";
import { OutboxStore } from "./outbox_store";
import { MapSession } from "./session";
import { openChannel } from "./storage";

interface TabMessage {
  readonly kind: "whoHolds" | "held" | "taken";
  readonly client: string;
}

const answerMsMax = 400;

const store = OutboxStore.open();
const otherTabs = openChannel("cotile.outboxes");
/** The outboxes that this tab is sending, or is about to. */
const held = new Map<string, Session | undefined>();
const heldElsewhere = new Set<string>();

/** False while the browser denies the storage, so that unsent edits would be lost with the tab. */
export const editsAreKept = signal(true);
store.catch(() => (editsAreKept.value = false));

function tell(kind: TabMessage["kind"], client: string) {
  otherTabs?.postMessage({ kind, client } satisfies TabMessage);
}

otherTabs?.addEventListener("message", ({ data: { kind, client } }: MessageEvent<TabMessage>) => {
  if (kind === "held") heldElsewhere.add(client);
  if (kind === "whoHolds" && held.has(client)) tell("held", client);
  if (kind !== "taken") return;
  store.then((opened) => opened.rewriteNextTime(client), console.warn);
  held.get(client)?.assumeSent();
});

/** `lastSaved` stands in until the session has been welcomed. */
export function keepEdits(session: Session, lastSaved?: Unsent): void {
  held.set(session.client, session);
  let isDue = false;
  const write = async () => {
    const opened = await store;
    isDue = false;
    const isEmpty = session.connection.peek().kind === "ended" && session.unsent.peek() === 0;
    const unsent = session.saveUnsent() ?? (isEmpty && lastSaved ? { ...lastSaved, edits: [] } : undefined);
    if (unsent) await opened.write(unsent);
  };
  effect(() => {
    session.outboxVersion.value; // Reading it subscribes to it.
    if (isDue) return;
    isDue = true;
    write().then(
      () => (editsAreKept.value = true),
      () => (editsAreKept.value = false),
    );
  });
}

/** Starts a session for each outbox of the member that no tab is sending. The caller closes them. */
export async function takeOverLeftEdits(api: Api, member: number): Promise<MapSession[]> {
  const opened = await store;
  const candidates = (await opened.list()).filter(
    (outbox) => outbox.member === member && !held.has(outbox.client),
  );
  // Two tabs that ask at once both hear "held", and both leave it until their next try.
  for (const { client } of candidates) {
    heldElsewhere.delete(client);
    held.set(client, undefined);
    tell("whoHolds", client);
  }
  await new Promise((resolve) => setTimeout(resolve, answerMsMax));

  const sessions: MapSession[] = [];
  try {
    for (const { client } of candidates) {
      const unsent = heldElsewhere.has(client) ? undefined : await opened.read(client);
      if (!unsent) continue;
      tell("taken", client);
      const session = await MapSession.open(api, unsent.mapName, { unsent });
      session.cancelSteps();
      keepEdits(session, unsent);
      sessions.push(session);
    }
  } finally {
    for (const { client } of candidates) if (!held.get(client)) held.delete(client);
  }
  return sessions;
}
