// Signs in with the token, sign-in code or invitation in the link that opened the page.

import { Api, isUnauthenticated, type Proof } from "@cotile/sdk";
import type { Member } from "@cotile/sdk/messages";
import { forget, recall } from "../../engine/storage";
import { toast } from "../controls/toasts";
import { api } from "../shell/account";
import { removeSecretFromAddress, type Secret, secretIn } from "../shell/address";
import { loadSignInState, type SignInState, signIn } from "./sign_in";

/** A way to sign in that the page has found and not yet used. */
interface Found {
  secret: Secret;
  discard(): void;
}

export interface Offer extends Found {
  member: Member;
}

export interface Arrival extends SignInState {
  invitationCode?: string;
  /** A sign-in that waits for the user to agree. */
  offer?: Offer;
}

// Version 0.1 kept a token here: one for each tab, and one for new tabs.
const storedTokenKey = "cotile.token";

function findSecret(): Found | undefined {
  const secret = secretIn(location.href);
  if (secret) return { secret, discard: removeSecretFromAddress };
  for (const area of ["localStorage", "sessionStorage"] as const) {
    const value = recall(storedTokenKey, area);
    if (value) return { secret: { kind: "token", value }, discard: () => forget(storedTokenKey, area) };
  }
  return undefined;
}

export function proofIn({ kind, value }: Secret): Proof {
  return { case: kind === "signin" ? "code" : "token", value };
}

/** A secret is discarded only once the server has answered for it, so reloading after a failure tries again. */
export async function arrive(): Promise<Arrival> {
  let state = await loadSignInState();
  for (let found = findSecret(); found; found = findSecret()) {
    const next = await consider(found, state);
    if (next.offer || next.invitationCode) return next;
    found.discard();
    state = next;
  }
  return state;
}

async function consider(found: Found, state: SignInState): Promise<Arrival> {
  const { kind, value } = found.secret;
  if (kind === "invite") return { ...state, invitationCode: value };

  let member: Member;
  try {
    member = await (kind === "signin" ? api.memberWithLink(value) : new Api(api.server, value).me());
  } catch (error) {
    if (!isUnauthenticated(error)) throw error;
    if (state.member) toast("problem", error.plainMessage);
    return { ...state, problem: error.plainMessage };
  }

  if (member.id === state.member?.id) {
    if (kind === "signin") toast("notice", "You are signed in already, so the link is still unused.");
    return state;
  }
  // Mail scanners and chat previews open links too, so one that works only once waits for a click.
  if (state.member || kind === "signin") return { ...state, offer: { ...found, member } };
  return { member: await signIn(proofIn(found.secret)) };
}
