import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface TextProps {
  label: string;
  value: Signal<string>;
  optional?: boolean;
}

/** `username` tells password managers that this is the member's name. */
export function TextField({ label, value, optional, username }: TextProps & { username?: boolean }) {
  return (
    <Field label={label}>
      <input
        required={!optional}
        name={username ? "username" : undefined}
        autocomplete={username ? "username" : "off"}
        spellcheck={false}
        value={value.value}
        onInput={(event) => (value.value = event.currentTarget.value)}
      />
    </Field>
  );
}

const passwordLengthMin = 8;

export function PasswordField({ label, value, optional, isNew }: TextProps & { isNew?: boolean }) {
  return (
    <Field label={label}>
      <input
        type="password"
        name="password"
        required={!optional}
        autocomplete={isNew ? "new-password" : "current-password"}
        minLength={isNew ? passwordLengthMin : undefined}
        placeholder={isNew ? `${passwordLengthMin} characters or more` : undefined}
        value={value.value}
        onInput={(event) => (value.value = event.currentTarget.value)}
      />
    </Field>
  );
}

/** Tells password managers whose new password a form sets. */
export function HiddenUsername({ name }: { name: string }) {
  return <input hidden readOnly name="username" autocomplete="username" value={name} />;
}

interface NumberProps {
  label: string;
  value: Signal<number> | Signal<number | undefined>;
  min?: number;
  max?: number;
  /** What an empty field means. With it the field is optional, and its signal undefined while it is empty. */
  whenEmpty?: string;
}

/** A whole number. While the text is not one, the signal keeps its last value and the form cannot be sent. */
export function NumberField({ label, value, min, max, whenEmpty }: NumberProps) {
  return (
    <Field label={label}>
      <input
        type="number"
        required={!whenEmpty}
        placeholder={whenEmpty}
        min={min}
        max={max}
        defaultValue={value.peek()}
        onInput={({ currentTarget: input }) => {
          if (input.validity.valid) value.value = input.value ? input.valueAsNumber : undefined;
        }}
      />
    </Field>
  );
}

interface SelectProps<T> {
  label: string;
  options: readonly (readonly [value: T, text: string])[];
}

export function SelectField<T>({ value, ...rest }: SelectProps<NoInfer<T>> & { value: Signal<T> }) {
  return <ControlledSelect {...rest} value={value.value} onChange={(to) => (value.value = to)} />;
}

/** For a choice that is derived from others, or that changes them. */
export function ControlledSelect<T>(props: SelectProps<T> & { value: T; onChange: (value: T) => void }) {
  const { label, value, options, onChange } = props;
  return (
    <Field label={label}>
      <select
        aria-label={label}
        onChange={(event) => {
          const option = options[event.currentTarget.selectedIndex];
          if (option) onChange(option[0]);
        }}
      >
        {options.map(([option, text]) => (
          <option key={option} selected={option === value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  mixed?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox(props: CheckboxProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        indeterminate={props.mixed ?? false}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span class="truncate">{props.label}</span>
    </label>
  );
}
