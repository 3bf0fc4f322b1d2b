interface Props<T> {
  label: string;
  options: readonly (readonly [value: T, text: string])[];
  value: T;
  class?: string;
  onChange: (value: T) => void;
}

/** A row of buttons, of which one at most is pressed. */
export function Segments<T>({ label, options, value, class: extraClass = "", onChange }: Props<T>) {
  return (
    <fieldset class={`segments ${extraClass}`} aria-label={label}>
      {options.map(([option, text]) => (
        <button
          key={option}
          type="button"
          class="truncate"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
