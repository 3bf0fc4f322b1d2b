import { useSignal } from "@preact/signals";
import { Ellipsis, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const gapPixels = 4;

interface MenuProps {
  label: string;
  /** What the button shows: three dots by default. */
  face?: ComponentChildren;
  children: ComponentChildren;
}

/** A button that opens a list of `MenuItem`s. */
export function Menu({ label, face = <Ellipsis />, children }: MenuProps) {
  const button = useRef<HTMLButtonElement>(null);
  const open = useSignal(false);
  return (
    <>
      <button
        ref={button}
        type="button"
        class="icon-button"
        aria-label={label}
        aria-haspopup="menu"
        aria-expanded={open.value}
        title={label}
        onClick={() => (open.value = !open.value)}
      >
        {face}
      </button>
      {open.value && button.current && (
        <Popup label={label} anchor={button.current} onClose={() => (open.value = false)}>
          {children}
        </Popup>
      )}
    </>
  );
}

interface PopupProps {
  label: string;
  anchor: HTMLElement;
  onClose: () => void;
  children: ComponentChildren;
}

// A modal dialog, so that the browser traps and returns the focus, and no panel clips it.
function Popup({ label, anchor, onClose, children }: PopupProps) {
  const popup = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    if (!popup.current) return;
    popup.current.showModal();
    placeBeside(popup.current, anchor.getBoundingClientRect());
  }, [anchor]);
  return (
    <dialog
      ref={popup}
      class="menu"
      onClose={onClose}
      // Capturing closes it before an item acts, so a dialog that the item opens returns focus to the button.
      onClickCapture={(event) => event.currentTarget.close()}
      onKeyDown={moveFocus}
    >
      <div role="menu" aria-label={label}>
        {children}
      </div>
    </dialog>
  );
}

function placeBeside(popup: HTMLElement, anchor: DOMRect) {
  const below = anchor.bottom + gapPixels;
  const above = anchor.top - gapPixels - popup.offsetHeight;
  popup.style.top = `${below + popup.offsetHeight <= innerHeight ? below : Math.max(gapPixels, above)}px`;
  popup.style.left = `${Math.max(gapPixels, anchor.right - popup.offsetWidth)}px`;
}

function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled, a")];
  items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
}

interface ItemProps {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function MenuItem({ icon: Icon, label, disabled, onClick }: ItemProps) {
  return (
    <button type="button" role="menuitem" class="menu-item cluster" disabled={disabled} onClick={onClick}>
      <Icon />
      <span class="truncate">{label}</span>
    </button>
  );
}
