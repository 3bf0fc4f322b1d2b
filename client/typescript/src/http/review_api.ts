// A map's differences, forks and comments, over HTTP.

import type { MessageInitShape as Init } from "@bufbuild/protobuf";
import type { Point } from "../geometry.js";
import * as v1 from "../messages.js";
import { json, mapPath } from "./client.js";
import { MapRoutes } from "./map_routes.js";

/** A named version of a map, or a fork of it. With neither, it is the map as it is now. */
export interface MapState {
  readonly version?: string;
  readonly fork?: string;
}

export class ReviewApi extends MapRoutes {
  diff(from: MapState, to: MapState): Promise<v1.Difference> {
    const query = { from: from.version, from_fork: from.fork, to: to.version, to_fork: to.fork };
    return this.http.call(v1.DifferenceSchema, "GET", this.path("diff", query));
  }

  forks(): Promise<v1.ForkList> {
    return this.http.call(v1.ForkListSchema, "GET", this.path("forks"));
  }

  /** It changes nothing. A Merge edit on the fork's origin applies what it has prepared. */
  prepareMerge(fork: string, request: Init<typeof v1.MergeForkSchema>): Promise<v1.PreparedMerge> {
    const body = json(v1.MergeForkSchema, request);
    return this.http.call(v1.PreparedMergeSchema, "POST", `${mapPath(fork)}/merge`, body);
  }

  threads(): Promise<v1.ThreadList> {
    return this.http.call(v1.ThreadListSchema, "GET", this.path("comments"));
  }

  /** `at` is in whole map pixels. */
  startThread({ x, y }: Point, text: string): Promise<v1.Thread> {
    const body = json(v1.NewCommentSchema, { at: { x, y }, text });
    return this.http.call(v1.ThreadSchema, "POST", this.path("comments"), body);
  }

  reply(thread: bigint, text: string): Promise<v1.Thread> {
    const body = json(v1.NewCommentSchema, { text });
    return this.http.call(v1.ThreadSchema, "POST", this.path(`comments/${thread}`), body);
  }

  changeThread(thread: bigint, change: Init<typeof v1.ChangeThreadSchema>): Promise<v1.Thread> {
    const body = json(v1.ChangeThreadSchema, change);
    return this.http.call(v1.ThreadSchema, "PATCH", this.path(`comments/${thread}`), body);
  }

  async deleteComment(thread: bigint, comment: bigint): Promise<void> {
    await this.http.fetch("DELETE", this.path(`comments/${thread}/${comment}`));
  }
}
