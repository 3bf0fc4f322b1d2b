import type { MessageInitShape } from "@bufbuild/protobuf";
import type { EditSchema } from "./messages.js";

/** An Edit as a plain object, in which any field may be left out. */
export type EditInit = MessageInitShape<typeof EditSchema>;

/** Names a layer, terrain, sprite or tileset by its id, so that the edit still finds it after a renaming. */
export function reference(entry: { id: number } | undefined): string {
  return entry ? `#${entry.id}` : "";
}

/** A random id below 2^52, so that it and the ids that a paste counts on from it fit a JSON number. */
export function newObjectId(): bigint {
  return BigInt(Math.floor(Math.random() * 2 ** 52)) | 1n;
}

/** For a layer that further edits must name before the server has answered for it. */
export function newLayerId(): number {
  return 2 ** 30 + Math.floor(Math.random() * 2 ** 30);
}
