// What the kinds of entry in a library have in common.

import { type EditInit, reference } from "@cotile/sdk";
import type { Outline, Prefab, TypeDefinition } from "@cotile/sdk/messages";
import type { ArtEntry } from "../../render/swatches";

export type Entry = ArtEntry | Prefab | TypeDefinition;

const kinds = {
  "cotile.v1.Terrain": "terrain",
  "cotile.v1.Sprite": "sprite",
  "cotile.v1.Tileset": "tileset",
  "cotile.v1.Prefab": "prefab",
  "cotile.v1.TypeDefinition": "type",
} as const;

export type EntryKind = (typeof kinds)[keyof typeof kinds];
export type ArtKind = Exclude<EntryKind, "type" | "prefab">;

export function kindOf(entry: Entry): EntryKind {
  return kinds[entry.$typeName];
}

export function isArtKind(kind: EntryKind): kind is ArtKind {
  return kind !== "type" && kind !== "prefab";
}

export function isArt(entry: Entry): entry is ArtEntry {
  return isArtKind(kindOf(entry));
}

export function hasProperties(kind: EntryKind): kind is Exclude<EntryKind, "sprite" | "prefab"> {
  return kind !== "sprite" && kind !== "prefab";
}

export function renameAction(entry: Entry, name: string): EditInit["action"] {
  const id = reference(entry);
  if (kindOf(entry) === "terrain") return { case: "changeTerrain", value: { terrain: id, name } };
  if (kindOf(entry) === "sprite") return { case: "changeSprite", value: { sprite: id, name } };
  if (kindOf(entry) === "prefab") return { case: "renamePrefab", value: { prefab: id, name } };
  return { case: "changeTileset", value: { tileset: id, name } };
}

/** The attributes for an element that takes dropped art: as a new entry, or in place of this one's. */
export function dropAttributes(kind: ArtKind, id?: number) {
  return { "data-art": kind, "data-id": id };
}

export function artTargetAt(element: EventTarget | null, outline: Outline): ArtKind | ArtEntry | undefined {
  const marked = element instanceof Element ? element.closest<HTMLElement>("[data-art]") : null;
  if (!marked) return undefined;
  const kind = marked.dataset.art as ArtKind;
  return outline[`${kind}s`].find(({ id }) => String(id) === marked.dataset.id) ?? kind;
}
