/** "game/" for the map "game/maps/town", and empty for a map on its own. */
export function projectOf(name: string): string {
  return name.slice(0, name.indexOf("/") + 1);
}

export function isProject(name: string): boolean {
  return name.endsWith("/");
}
