// What teammates have changed since this member last had the map in view, in this browser.

import type { Gesture } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";
import { recall, remember } from "../engine/storage";
import { type Marks, marksOf } from "../render/overlays/marks";

const pageSize = 200;
const pagesMax = 5;

export interface Contribution {
  readonly author: { readonly id: number; readonly name: string };
  /** Newest first. */
  readonly gestures: readonly Gesture[];
  readonly marks: Marks;
}

export interface News {
  readonly contributions: readonly Contribution[];
  /** There was more history than was read, so authors may be missing and the counts too low. */
  readonly abridged: boolean;
}

/** Returns when the last visit ended, if there was one, and from now on records when this one does. */
export function beginVisit({ member, epoch }: MapSession): bigint | undefined {
  const key = `cotile.visit.${member.peek()?.id}.${epoch}`;
  const endedMs = Number.parseInt(recall(key) ?? "", 10);
  // A page is also hidden as it is left. One that is closed in the background has shown nothing since.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) remember(key, String(Date.now()));
  });
  return Number.isNaN(endedMs) ? undefined : BigInt(endedMs);
}

export async function newsSince(session: MapSession, sinceMs: bigint): Promise<News> {
  const { gestures, abridged } = await gesturesSince(session, sinceMs);
  const contributions: Contribution[] = [];
  // One at a time, since the server limits a member's heavy requests.
  for (const [id, own] of Map.groupBy(gestures, ({ author }) => author)) {
    const name = own[0]?.authorName;
    if (!name || id === session.member.peek()?.id) continue;
    const marks = marksOf(session, await session.history.touched({ member: name, sinceMs }));
    contributions.push({ author: { id, name }, gestures: own, marks });
  }
  return { contributions, abridged };
}

async function gesturesSince({ history }: MapSession, sinceMs: bigint) {
  const gestures: Gesture[] = [];
  for (let page = 0; page < pagesMax; page++) {
    const timeline = await history.timeline({ before: gestures.at(-1)?.id, limit: pageSize });
    const recent = timeline.gestures.filter(({ endedMs }) => endedMs >= sinceMs);
    gestures.push(...recent);
    if (!timeline.more || recent.length < timeline.gestures.length) return { gestures, abridged: false };
  }
  return { gestures, abridged: true };
}
