import { type HttpClient, mapPath, withQuery } from "./client.js";

/** The base of the classes whose routes are about one map. */
export abstract class MapRoutes {
  /** The name is asked for at each call, as the map may be renamed while it is open. */
  constructor(
    protected readonly http: HttpClient,
    private readonly mapName: () => string,
  ) {}

  protected path(route: string, query: object = {}): string {
    return withQuery(`${mapPath(this.mapName())}/${route}`, query);
  }
}
