import { useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "./dialog";

export interface PaletteEntry {
  readonly label: string;
  /** Such as "Map" or "Layer". */
  readonly kind: string;
  readonly keys?: string;
  run(): unknown;
}

interface Props {
  entries: readonly PaletteEntry[];
  /** Finds further entries, on the server. */
  search?: (text: string) => Promise<PaletteEntry[]>;
}

const listedMax = 50;
const typingPauseMs = 120;

/** Those that hold every word, and first those that start with the text. */
function matching(entries: readonly PaletteEntry[], text: string): PaletteEntry[] {
  const wanted = text.trim().toLowerCase();
  const holdsWords = ({ label, kind }: PaletteEntry) =>
    wanted
      .split(/\s+/)
      .every((word) => label.toLowerCase().includes(word) || kind.toLowerCase().startsWith(word));
  const starts = ({ label }: PaletteEntry) => Number(label.toLowerCase().startsWith(wanted));
  return entries.filter(holdsWords).sort((a, b) => starts(b) - starts(a));
}

function useFound(search: Props["search"], text: string): PaletteEntry[] {
  const found = useSignal({ text: "", entries: [] as PaletteEntry[] });
  useEffect(() => {
    if (!search || !text) return;
    const ask = () => search(text).then((entries) => (found.value = { text, entries }), console.warn);
    const timer = setTimeout(ask, typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return found.value.text === text ? found.value.entries : [];
}

/** A command palette. Show it with `openDialog`. */
export function Palette({ entries, search }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const text = useSignal("");
  const active = useSignal(0);
  const found = useFound(search, text.value.trim());
  const listed = [...matching(entries, text.value).slice(0, listedMax), ...found];
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(
    () => void document.getElementById(`${id}-${active.value}`)?.scrollIntoView({ block: "nearest" }),
    [active.value],
  );

  function choose(entry: PaletteEntry | undefined) {
    if (!entry) return;
    // The focus goes back at once, so that a dialog which the entry opens can return it there too.
    dialog.current?.close();
    closeDialog();
    entry.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (step) active.value = (active.value + step + listed.length) % Math.max(listed.length, 1);
    else choose(listed[active.value]);
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too.
    <dialog
      ref={dialog}
      class="palette"
      aria-label="Find"
      onCancel={closeDialog}
      onClick={({ target }) => target === dialog.current && closeDialog()}
    >
      <div class="cluster">
        <Search />
        <input
          role="combobox"
          aria-label="Find an action, a map or an object"
          placeholder="Find an action, a map or an object"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={listed.length > 0 ? `${id}-${active.value}` : undefined}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => {
            text.value = event.currentTarget.value;
            active.value = 0;
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div
        id={id}
        role="listbox"
        aria-label="Results"
        tabIndex={0}
        onKeyDown={onKeyDown}
        hidden={listed.length === 0}
      >
        {listed.map((entry, index) => (
          <button
            key={index}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            class="menu-item cluster"
            aria-selected={index === active.value}
            onClick={() => choose(entry)}
          >
            <span class="truncate spacer">{entry.label}</span>
            {entry.keys && <kbd class="wide-only">{entry.keys}</kbd>}
            <span class="muted">{entry.kind}</span>
          </button>
        ))}
      </div>
      {listed.length === 0 && (
        <p class="muted" role="status">
          Nothing has that name.
        </p>
      )}
    </dialog>
  );
}
