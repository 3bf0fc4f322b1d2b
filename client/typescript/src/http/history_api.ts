// A map's past and its named versions, over HTTP.

import type { Point } from "../geometry.js";
import * as v1 from "../messages.js";
import { json } from "./client.js";
import { MapRoutes } from "./map_routes.js";

/** What can be highlighted and reverted: one gesture, or all that a member has done since a time. */
export type Work = { gesture: bigint } | { member: string; sinceMs: bigint; bringBack?: boolean };

/** With a revision, the server refuses if another version has taken the name. */
export interface VersionKey {
  readonly name: string;
  readonly revision?: bigint;
}

export interface TimelineQuery {
  author?: string;
  runs?: boolean;
  before?: bigint;
  limit: number;
}

export class HistoryApi extends MapRoutes {
  timeline(query: TimelineQuery): Promise<v1.Timeline> {
    return this.http.call(v1.TimelineSchema, "GET", this.path("history", query));
  }

  touched(work: Work): Promise<v1.Touched> {
    const query =
      "gesture" in work ? work : { author: work.member, since_ms: work.sinceMs, bring_back: work.bringBack };
    return this.http.call(v1.TouchedSchema, "GET", this.path("touched", query));
  }

  async blame(target: Point | { object: bigint }): Promise<v1.Blame_Entry[]> {
    return (await this.http.call(v1.BlameSchema, "GET", this.path("blame", target))).entries;
  }

  async versions(): Promise<v1.Version[]> {
    return (await this.http.call(v1.VersionListSchema, "GET", this.path("versions"))).versions;
  }

  nameVersion(name: string): Promise<v1.Version> {
    return this.http.call(v1.VersionSchema, "POST", this.path("versions"), json(v1.MapNameSchema, { name }));
  }

  deleteVersion({ name, revision }: VersionKey): Promise<v1.Version> {
    return this.http.call(
      v1.VersionSchema,
      "DELETE",
      this.path(`versions/${encodeURIComponent(name)}`, { revision }),
    );
  }

  async forkVersion({ name: version, revision }: VersionKey, name: string): Promise<void> {
    const body = json(v1.MapNameSchema, { name });
    await this.http.call(v1.MapInfoSchema, "POST", this.path("duplicate", { version, revision }), body);
  }

  thumbnail(version: string): Promise<Blob> {
    return this.http.fetch("GET", this.path("thumbnail", { version }));
  }
}
