import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { MapSession } from "../../engine/session";
import { type Loaded, valueOrError } from "../shell/loading";

/**
 * Calls `load` at first, when `load` is another function, and when anyone changes the map anywhere.
 * With `pollMs` it also does so that often, for an answer that depends on other maps.
 * One call is under way at a time, so a busy map costs a slow server no more than it can answer.
 */
export function useFollowed<T>(session: MapSession, load: () => Promise<T>, pollMs?: number): Loaded<T> {
  const state = useSignal<Omit<Loaded<T>, "reload"> & { from?: unknown }>({});
  const reload = useRef(async () => {});

  useEffect(() => {
    let [wanted, stale, loading] = [true, false, false];
    reload.current = async () => {
      stale = true;
      if (loading) return;
      loading = true;
      while (stale && wanted) {
        stale = false;
        const answer = await valueOrError(load());
        if (wanted) state.value = { ...answer, from: load };
      }
      loading = false;
    };
    const stop = session.followRevision(reload.current);
    const timer = pollMs && setInterval(() => loading || document.hidden || reload.current(), pollMs);
    return () => {
      clearInterval(timer);
      wanted = false;
      stop();
    };
  }, [session, load, pollMs]);

  const { from, ...answer } = state.value;
  return { ...(from === load ? answer : {}), reload: () => reload.current() };
}
