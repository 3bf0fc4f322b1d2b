import type { EditInit } from "@cotile/sdk";
import type { Member, Outline } from "@cotile/sdk/messages";
import { effect, untracked } from "@preact/signals";
import type { Editor } from "../../editor/editor";
import type { MapSession } from "../../engine/session";
import type { Camera } from "../../render/camera";
import { dismissToast, toast } from "../controls/toasts";
import type { Layout } from "./layout";

/** An open map: what every panel and dialog of the editor page works with. */
export interface Workspace {
  session: MapSession;
  camera: Camera;
  editor: Editor;
  layout: Layout;
}

export interface PanelProps extends Workspace {
  outline: Outline;
  /** Who is signed in. */
  member: Member;
}

/**
 * Sends a dialog's edit and throws its refusal, so that the dialog stays open and shows it.
 * Offline there is no answer to wait for: the edit is sent later, and a refusal is then a toast.
 */
export async function submitAndWait(session: MapSession, action: EditInit["action"]): Promise<void> {
  const wasOffline = session.isOffline;
  const outcome = session.submit({ action });
  let stopWatching = () => {};
  const offline = new Promise<undefined>((resolve) => {
    stopWatching = session.connection.subscribe(({ kind }) => kind === "online" || resolve(undefined));
  });
  const answer = await Promise.race([outcome, offline]);
  stopWatching();
  if (!answer && !wasOffline)
    toast("notice", "The connection has dropped. That will be saved when it is back.");
  if (!answer?.refusal) return;
  dismissToast(answer.refusal.plainMessage);
  throw answer.refusal;
}

/** Calls back with the id of what was just added. The outline that holds it may come after the edit's answer. */
export function whenListed(
  session: MapSession,
  list: "layers" | "terrains" | "sprites" | "tilesets" | "types",
  name: string,
  then: (id: number) => void,
) {
  effect(function (this: { dispose(): void }) {
    const added = session.outline.value?.[list].find((entry) => entry.name === name);
    if (!added) return;
    this.dispose();
    untracked(() => then(added.id));
  });
}

/** For an action that works on the map as the server has it. */
export function requireSaved(session: MapSession) {
  if (session.unsent.peek() > 0)
    throw new Error("The server has yet to get some of your edits. Try again once the map says Saved.");
}
