// The protocol's messages. The build generates gen/ from proto/cotile/v1.

export * from "./gen/cotile/v1/access_pb";
export * from "./gen/cotile/v1/api_pb";
export * from "./gen/cotile/v1/edit_pb";
export * from "./gen/cotile/v1/folder_pb";
export * from "./gen/cotile/v1/history_pb";
// The generator cannot call it Object.
export type { Object$ as MapObject } from "./gen/cotile/v1/map_pb";
export * from "./gen/cotile/v1/map_pb";
export * from "./gen/cotile/v1/presence_pb";
export * from "./gen/cotile/v1/review_pb";
export * from "./gen/cotile/v1/socket_pb";
