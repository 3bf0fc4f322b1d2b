import { signal } from "@preact/signals";
import { CircleAlert, Info, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "./icon_button";

interface Toast {
  kind: "notice" | "problem";
  message: string;
}

const toastsMax = 3;
const lifetimesMs = { notice: 4_000, problem: 10_000 };
const toasts = signal<readonly Toast[]>([]);

/** A repeated message shows once: every stroke of a drag may be refused for the same reason. */
export function toast(kind: Toast["kind"], message: string) {
  const others = toasts.peek().filter((other) => other.message !== message);
  toasts.value = [...others, { kind, message }].slice(-toastsMax);
}

function dismiss(toast: Toast) {
  toasts.value = toasts.value.filter((other) => other !== toast);
}

function ToastCard({ toast }: { toast: Toast }) {
  useEffect(() => {
    const timer = setTimeout(() => dismiss(toast), lifetimesMs[toast.kind]);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div class="toast" role={toast.kind === "problem" ? "alert" : undefined}>
      {toast.kind === "problem" ? <CircleAlert /> : <Info />}
      <p>{toast.message}</p>
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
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
