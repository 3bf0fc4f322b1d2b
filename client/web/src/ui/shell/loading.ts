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
    state.value = await valueOrError(load());
  }, []);
  useEffect(() => void reload(), [reload]);
  return { ...state.value, reload };
}

export function valueOrError<T>(loading: Promise<T>): Promise<Omit<Loaded<T>, "reload">> {
  return loading.then(
    (value) => ({ value }),
    (error: unknown) => ({ error }),
  );
}
