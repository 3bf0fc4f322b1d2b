// A map's past and its named versions, over HTTP.

import { MapInfoSchema, MapNameSchema } from "../gen/cotile/v1/api_pb";
import {
  type Blame_Entry,
  BlameSchema,
  type Timeline,
  TimelineSchema,
  type Touched,
  TouchedSchema,
  type Version,
  VersionListSchema,
  VersionSchema,
} from "../gen/cotile/v1/history_pb";
import { type Api, json, mapPath, withQuery } from "./api";
import type { Point } from "./geometry";

/** What can be highlighted and reverted: one gesture, or all that a member has done since a time. */
export type Work = { gesture: bigint } | { member: string; sinceMs: bigint };

export interface TimelineQuery {
  author?: string;
  runs?: boolean;
  before?: bigint;
  limit: number;
}

export class HistoryApi {
  /** The name is asked for at each call, as the map may be renamed while it is open. */
  constructor(
    private readonly api: Api,
    private readonly mapName: () => string,
  ) {}

  timeline(query: TimelineQuery): Promise<Timeline> {
    return this.api.call(TimelineSchema, "GET", this.path("history", query));
  }

  touched(work: Work): Promise<Touched> {
    const query = "gesture" in work ? work : { author: work.member, since_ms: work.sinceMs };
    return this.api.call(TouchedSchema, "GET", this.path("touched", query));
  }

  async blame(subject: Point | { object: bigint }): Promise<Blame_Entry[]> {
    return (await this.api.call(BlameSchema, "GET", this.path("blame", subject))).entries;
  }

  async versions(): Promise<Version[]> {
    return (await this.api.call(VersionListSchema, "GET", this.path("versions"))).versions;
  }

  nameVersion(name: string): Promise<Version> {
    return this.api.call(VersionSchema, "POST", this.path("versions"), json(MapNameSchema, { name }));
  }

  deleteVersion(version: string): Promise<Version> {
    return this.api.call(VersionSchema, "DELETE", this.path(`versions/${encodeURIComponent(version)}`));
  }

  async forkVersion(version: string, name: string): Promise<void> {
    const body = json(MapNameSchema, { name });
    await this.api.call(MapInfoSchema, "POST", this.path("duplicate", { version }), body);
  }

  thumbnail(version: string): Promise<ImageBitmap> {
    return this.api.picture(this.path("thumbnail", { version }));
  }

  private path(route: string, query: object = {}): string {
    return withQuery(`${mapPath(this.mapName())}/${route}`, query);
  }
}
