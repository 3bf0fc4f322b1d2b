import type { ComponentChildren } from "preact";

export const swatchPixels = 88;

interface ArtButtonProps {
  name: string;
  isChosen: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

/** A picture with its name, as one of a panel's grid of things to place. */
export function ArtButton({ name, isChosen, onClick, children }: ArtButtonProps) {
  return (
    <button type="button" class="sprite" title={name} aria-pressed={isChosen} onClick={onClick}>
      {children}
      <span class="truncate">{name}</span>
    </button>
  );
}
