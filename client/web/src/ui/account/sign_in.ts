// Changes who is signed in. All of a browser's tabs share one cookie, so the others are told.

import { isUnauthenticated, type Proof } from "@cotile/sdk";
import type { Member } from "@cotile/sdk/messages";
import { forget, openChannel, recall, remember } from "../../engine/storage";
import { api } from "../shell/account";
import { deviceName } from "./device_name";

const otherTabs = openChannel("cotile.account");

// The page cannot see its cookie. This flag tells a session that has ended from none at all.
const signedInKey = "cotile.signedIn";

export interface SignInState {
  member?: Member;
  /** Why the member or a link was turned away. */
  problem?: string;
}

export async function loadSignInState(): Promise<SignInState> {
  try {
    return { member: await api.me() };
  } catch (error) {
    if (!isUnauthenticated(error)) throw error;
    return recall(signedInKey) ? { problem: error.plainMessage } : {};
  }
}

/** Returns a function that stops listening. */
export function onSignInElsewhere(listener: () => void): () => void {
  otherTabs?.addEventListener("message", listener);
  return () => otherTabs?.removeEventListener("message", listener);
}

export async function signIn(proof: Proof): Promise<Member> {
  await api.signIn({ proof, device: deviceName(), cookie: true });
  return confirmSession();
}

export async function join(code: string, name: string, password: string): Promise<Member> {
  await api.join({ code, name, password, device: deviceName(), cookie: true });
  return confirmSession();
}

export async function signOut(): Promise<void> {
  await api.signOut().catch((error) => {
    if (!isUnauthenticated(error)) throw error;
  });
  forget(signedInKey);
  otherTabs?.postMessage("changed");
}

async function confirmSession(): Promise<Member> {
  const { member } = await loadSignInState();
  if (!member) throw new Error("The browser did not keep the sign-in. Allow cookies for this site.");
  remember(signedInKey, "yes");
  otherTabs?.postMessage("changed");
  return member;
}
