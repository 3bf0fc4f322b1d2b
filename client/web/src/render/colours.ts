// Tiled writes a colour as #rrggbb or #aarrggbb, while CSS has the alpha last.

export function opaqueColour(colour: string): string {
  return `#${colour.slice(-6)}`;
}

/** Two hex digits, or none. */
export function alphaOf(colour: string): string {
  return colour.slice(1, -6);
}

export function cssColour(colour: string): string {
  return opaqueColour(colour) + alphaOf(colour);
}
