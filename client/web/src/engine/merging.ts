import { type Api, RefusalError } from "@cotile/sdk";
import { Refusal_Code } from "@cotile/sdk/messages";
import { MapSession } from "./session";

/** Applies a change that a merge or a push has prepared. False if the map has moved on, so it must be prepared again. */
export async function applyPrepared(
  api: Api,
  { map, change }: { map: string; change: bigint },
): Promise<boolean> {
  try {
    await MapSession.submitTo(api, map, { case: "merge", value: { change } });
    return true;
  } catch (error) {
    if (error instanceof RefusalError && error.code === Refusal_Code.CHANGED) return false;
    throw error;
  }
}
