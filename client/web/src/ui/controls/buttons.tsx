import type { LucideIcon } from "lucide-preact";

interface ButtonProps {
  label: string;
  /** What it acts on, which screen readers say after the label. */
  subject?: string;
  icon?: LucideIcon;
  tone?: "primary" | "danger";
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, subject, icon: Icon, tone, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${tone ?? ""}`}
      aria-label={subject && `${label} ${subject}`}
      {...rest}
    >
      {Icon && <Icon />}
      {label}
    </button>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** Shown in the tooltip, after the label. */
  keys?: string | undefined;
  pressed?: boolean | undefined;
  disabled?: boolean | undefined;
  /** Each click of a double click counts. */
  repeats?: boolean | undefined;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, keys, pressed, repeats, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      aria-pressed={pressed}
      data-repeats={repeats || undefined}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      <Icon />
    </button>
  );
}
