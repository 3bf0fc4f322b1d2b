import type { MessageInitShape } from "@bufbuild/protobuf";
import type { EditInit, MapSession } from "../engine/session";
import type { ChangeObjectSchema, PlaceSchema, StrokeSchema } from "../gen/cotile/v1/edit_pb";
import type { Editor } from "./editor";

type Fields<Init> = Extract<Init, { $typeName?: undefined }>;
export type StrokeFields = Fields<MessageInitShape<typeof StrokeSchema>>;
export type PlaceFields = Fields<MessageInitShape<typeof PlaceSchema>>;
export type ObjectChange = Fields<MessageInitShape<typeof ChangeObjectSchema>>;

/** Names a layer, terrain or sprite in a way that survives its renaming. */
export function reference(entry: { id: number } | undefined): string {
  return entry ? `#${entry.id}` : "";
}

/** On the current tile layer, with the terrain in hand. */
export function strokeEdit(editor: Editor, erases: boolean, stroke: StrokeFields): EditInit {
  const layer = reference(editor.tileLayer.value);
  if (erases) return { action: { case: "erase", value: { ...stroke, layer } } };
  return { action: { case: "paint", value: { ...stroke, layer, terrain: reference(editor.terrain.value) } } };
}

/** An edit that misses the map would be refused, which is no news to someone whose hand strayed off it. */
export function touchesMap(session: MapSession, edit: EditInit): boolean {
  return session.map.isReachedBy(edit);
}

export function placeEdit(place: PlaceFields): EditInit {
  return { action: { case: "place", value: place } };
}

export function changeEdit(id: bigint, change: ObjectChange): EditInit {
  return { action: { case: "changeObject", value: { ...change, id } } };
}

export function removeEdit({ id }: { id: bigint }): EditInit {
  return { action: { case: "removeObject", value: { id } } };
}
