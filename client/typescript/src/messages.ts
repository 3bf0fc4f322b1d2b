// The protocol's messages. The build generates gen/ from proto/cotile/v1.

export * from "./gen/cotile/v1/access_pb.js";
export * from "./gen/cotile/v1/api_pb.js";
export * from "./gen/cotile/v1/edit_pb.js";
export * from "./gen/cotile/v1/folder_pb.js";
export * from "./gen/cotile/v1/history_pb.js";
// The generator cannot call it Object.
export type { Object$ as MapObject } from "./gen/cotile/v1/map_pb.js";
export * from "./gen/cotile/v1/map_pb.js";
export * from "./gen/cotile/v1/presence_pb.js";
export * from "./gen/cotile/v1/review_pb.js";
export * from "./gen/cotile/v1/socket_pb.js";
