import { signal } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Remedy } from "../../editing/notify";
import { Button, IconButton } from "./buttons";

interface Toast {
  kind: "notice" | "problem";
  message: string;
  remedy?: Remedy;
}

const toastsMax = 3;
const lifetimesMs = { notice: 4_000, problem: 10_000 };
const toasts = signal<readonly Toast[]>([]);

/** A repeated message shows once: every stroke of a drag may be refused for the same reason. */
export function toast(kind: Toast["kind"], message: string, remedy?: Remedy) {
  dismissToast(message);
  const shown = toasts.peek();
  const leastNeeded = shown.find((other) => other.kind === "notice" && !other.remedy) ?? shown[0];
  const kept = shown.filter((other) => shown.length < toastsMax || other !== leastNeeded);
  toasts.value = [...kept, { kind, message, remedy }];
}

export function dismissToast(message: string) {
  toasts.value = toasts.peek().filter((other) => other.message !== message);
}

function ToastCard({ toast }: { toast: Toast }) {
  useEffect(() => {
    const timer = setTimeout(
      () => dismissToast(toast.message),
      lifetimesMs[toast.remedy ? "problem" : toast.kind],
    );
    return () => clearTimeout(timer);
  }, [toast]);
  const applyRemedy = () => {
    dismissToast(toast.message);
    toast.remedy?.run();
  };
  return (
    <div class="toast cluster" role={toast.kind === "problem" ? "alert" : undefined}>
      {toast.kind === "problem" ? <CircleAlert /> : <Info />}
      <p>{toast.message}</p>
      {toast.remedy && <Button label={toast.remedy.label} onClick={applyRemedy} />}
      <IconButton icon={X} label="Dismiss" onClick={() => dismissToast(toast.message)} />
    </div>
  );
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <ToastCard key={toast.message} toast={toast} />
      ))}
    </div>
  );
}
