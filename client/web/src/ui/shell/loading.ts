import { useSignal } from "@preact/signals";
import { useCallback, useEffect } from "preact/hooks";

export interface Loaded<T> {
  value?: T;
  error?: unknown;
  reload(): Promise<void>;
}

/** Calls `load` when the component is first shown, and on `reload`. */
export function useLoaded<T>(load: () => Promise<T>): Loaded<T> {
  const state = useSignal<Omit<Loaded<T>, "reload">>({});
  const reload = useCallback(async () => {
    state.value = await load().then(
      (value) => ({ value }),
      (error: unknown) => ({ error }),
    );
  }, []);
  useEffect(() => void reload(), [reload]);
  return { ...state.value, reload };
}
