import { signal, useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, Fragment, type VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAttempt } from "./attempt";
import { Button, IconButton } from "./buttons";
import { messageOf, Problem } from "./problem";
import { toast } from "./toasts";

const patienceMs = 8_000;

const shown = signal<VNode | undefined>(undefined);

/** Shows a component built on `Dialog`, in place of any that is open. */
export function openDialog(dialog: VNode) {
  shown.value = <Fragment key={Symbol()}>{dialog}</Fragment>;
}

/** For a dialog that must load something first. If that fails, a toast says why. */
export async function openWhenReady(load: () => Promise<VNode>) {
  await load().then(openDialog, (error) => toast("problem", messageOf(error)));
}

export function closeDialog() {
  shown.value = undefined;
}

export function DialogHost() {
  return shown.value ?? null;
}

export interface DialogAction {
  label: string;
  danger?: boolean;
  disabled?: boolean;
  /** True if `run` opens another dialog in this one's place, so that this one need not close. */
  opensNext?: boolean;
  /** The dialog closes once this is done. If it throws, the dialog stays and shows why. */
  run: () => unknown;
}

interface Props {
  title: string;
  wide?: boolean;
  action?: DialogAction;
  children: ComponentChildren;
}

export function Dialog({ title, wide, action, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const { attempt, problem, busy, clear } = useAttempt();
  const close = () => dialog.current?.close();

  useLayoutEffect(() => {
    dialog.current?.showModal();
    const first = dialog.current?.querySelector<HTMLElement>("input:not([hidden]), footer button");
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    void attempt(async () => {
      await action?.run();
      if (!action?.opensNext) close();
    });
  }

  // Once the action is under way it cannot be called back, so the dialog does not offer to. If it takes long,
  // the dialog can be closed, and says what that means.
  const isOverdue = useSignal(false);
  useEffect(() => {
    isOverdue.value = false;
    const timer = busy ? setTimeout(() => (isOverdue.value = true), patienceMs) : undefined;
    return () => clearTimeout(timer);
  }, [busy]);
  const mustStay = busy && !isOverdue.value;
  const stayWhileBusy = (event: Event) => mustStay && event.preventDefault();

  return (
    <dialog
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby={titleId}
      onClose={closeDialog}
      onCancel={stayWhileBusy}
      onKeyDown={(event) => event.key === "Escape" && stayWhileBusy(event)}
    >
      <form onSubmit={submit} onInput={clear} aria-busy={busy}>
        <header>
          <h2 id={titleId}>{title}</h2>
          <IconButton icon={X} label="Close" disabled={mustStay} onClick={close} />
        </header>
        <div class="dialog-body stack">
          {children}
          <Problem of={problem} />
        </div>
        {action && (
          <footer>
            {busy && (
              <span class="muted spacer" role="status">
                {isOverdue.value ? "No answer yet. It may still go through." : "Working…"}
              </span>
            )}
            <Button label={isOverdue.value ? "Leave it" : "Cancel"} disabled={mustStay} onClick={close} />
            <button
              type="submit"
              class={`button ${action.danger ? "danger" : "primary"}`}
              disabled={action.disabled}
            >
              {action.label}
            </button>
          </footer>
        )}
      </form>
    </dialog>
  );
}
