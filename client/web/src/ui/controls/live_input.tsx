import { useSignal } from "@preact/signals";

interface Props {
  label: string;
  value: string | number;
  placeholder?: string;
  onCommit: (text: string) => void;
}

/**
 * Shows a value that others may change meanwhile, without disturbing what is being typed.
 * Enter or leaving the field commits, and Escape gives up.
 */
export function LiveInput({ label, value, placeholder, onCommit }: Props) {
  const draft = useSignal<string | undefined>(undefined);
  const numeric = typeof value === "number";

  function commit() {
    const text = draft.value;
    draft.value = undefined;
    if (text === undefined || text === String(value) || (numeric && text === "")) return;
    onCommit(text);
  }

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    if (event.key === "Enter") commit();
    if (event.key !== "Escape") return;
    draft.value = undefined;
    event.currentTarget.blur();
  }

  return (
    <input
      {...(numeric ? { type: "number", step: "any" } : { type: "text" })}
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      spellcheck={false}
      value={draft.value ?? value}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}
