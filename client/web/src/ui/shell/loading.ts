import { useSignal } from "@preact/signals";
import { useCallback, useEffect, useRef } from "preact/hooks";

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  reload(): Promise<void>;
}

/** Calls `load` when the component is first shown, when `key` changes, and on `reload`. */
export function useLoaded<T>(load: () => Promise<T>, key?: unknown): Loaded<T> {
  const state = useSignal<Omit<Loaded<T>, "reload">>({});
  const reload = useCallback(async () => {
    state.value = await valueOrError(load());
  }, [key]);
  useEffect(() => void reload(), [reload]);
  return { ...state.value, reload };
}

export function valueOrError<T>(loading: Promise<T>): Promise<Omit<Loaded<T>, "reload">> {
  return loading.then(
    (value) => ({ value }),
    (error: unknown) => ({ error }),
  );
}

/** Calls `load` again and again while the page is visible. The last value stays if a call fails. */
export function usePolled<T>(load: () => Promise<T>, intervalMs: number): Loaded<T> {
  const state = useSignal<Omit<Loaded<T>, "reload">>({});
  const calls = useRef({ started: 0, shown: 0 });
  const reload = useCallback(async () => {
    const call = ++calls.current.started;
    const answer = await valueOrError(load());
    if (call < calls.current.shown) return;
    calls.current.shown = call;
    state.value = { value: state.peek().value, ...answer };
  }, []);
  useEffect(() => {
    void reload();
    const timer = setInterval(() => {
      if (!document.hidden && calls.current.shown === calls.current.started) void reload();
    }, intervalMs);
    return () => clearInterval(timer);
  }, [reload, intervalMs]);
  return { ...state.value, reload };
}
