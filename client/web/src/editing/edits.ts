import type { MessageInitShape } from "@bufbuild/protobuf";
import type { EditInit } from "@cotile/sdk";
import type { ChangeObjectSchema, StrokeSchema } from "@cotile/sdk/messages";
import type { MapSession } from "../engine/session";

export type Fields<Init> = Extract<Init, { $typeName?: undefined }>;
export type StrokeFields = Fields<MessageInitShape<typeof StrokeSchema>>;
export type ObjectChange = Fields<MessageInitShape<typeof ChangeObjectSchema>>;

/** Tools drop the edits that miss the map, or a drag past its edge would bring a refusal. */
export function touchesMap(session: MapSession, edit: EditInit): boolean {
  return session.map.preview(edit).reachesMap;
}

export function changeEdit(id: bigint, change: ObjectChange): EditInit {
  return { action: { case: "changeObject", value: { ...change, id } } };
}

export function removeEdit({ id }: { id: bigint }): EditInit {
  return { action: { case: "removeObject", value: { id } } };
}
