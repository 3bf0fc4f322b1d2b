import { useSignal } from "@preact/signals";
import { alphaOf, opaqueColour } from "../../render/colours";
import { Field } from "./fields";

interface Props {
  label: string;
  value: string | number;
  placeholder?: string | undefined;
  /** The id of a datalist. */
  list?: string;
  onCommit: (text: string) => void;
}

/**
 * Shows a value that others may change meanwhile, without disturbing what is being typed.
 * Enter or leaving the field commits, and Escape gives up.
 */
export function LiveInput({ label, value, placeholder, list, onCommit }: Props) {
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
      list={list}
      autocomplete="off"
      spellcheck={false}
      value={draft.value ?? value}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onChange={commit}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}

interface NumberProps {
  label: string;
  value: number;
  onCommit: (value: number) => void;
}

/** With its label above it. */
export function LiveNumber({ label, value, onCommit }: NumberProps) {
  return (
    <Field label={label}>
      <LiveInput label={label} value={Number(value.toFixed(2))} onCommit={(text) => onCommit(Number(text))} />
    </Field>
  );
}

/** For #rrggbb or #aarrggbb. The browser's picker has no alpha, so it leaves that as it is. */
export function LiveColour(props: Props & { value: string }) {
  const { label, value, onCommit } = props;
  return (
    <div class="cluster colour">
      <input
        type="color"
        aria-label={`Choose: ${label}`}
        value={opaqueColour(value || "#000000")}
        onChange={(event) => onCommit(`#${alphaOf(value)}${event.currentTarget.value.slice(1)}`)}
      />
      <LiveInput {...props} />
    </div>
  );
}

/** For several lines. Leaving the field commits. */
export function LiveText({ label, value, onCommit }: Props) {
  const draft = useSignal<string | undefined>(undefined);
  return (
    <textarea
      aria-label={label}
      rows={3}
      value={draft.value ?? value}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onChange={(event) => onCommit(event.currentTarget.value)}
      onBlur={() => (draft.value = undefined)}
    />
  );
}
