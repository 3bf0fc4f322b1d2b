import { environment, openSocket } from "#platform";
import { Api } from "../http/api.js";
import { Session } from "../session/session.js";
import { Link } from "./link.js";
import { OpenMap } from "./open_map.js";
import { PlainReplica } from "./plain_replica.js";

const defaultServer = "http://127.0.0.1:8420";

export interface ServerOptions {
  /** By default COTILE_SERVER, or else http://127.0.0.1:8420. */
  readonly server?: string;
  /**
   * By default COTILE_TOKEN, unless COTILE_SERVER names another server. Without one, a page on the server's own site
   * signs in with its cookie.
   */
  readonly token?: string;
}

export interface ConnectOptions extends ServerOptions {
  /** Opens this named version of the map, for reading only. */
  readonly version?: string;
  /** How long to keep reconnecting after a break. The default is a minute, and Infinity never gives up. */
  readonly patienceMs?: number;
}

/** The HTTP API: projects, maps, images and members. */
export function createApi(options: ServerOptions = {}): Api {
  const server = rootOf(options.server ?? (environment.COTILE_SERVER || defaultServer));
  const owner = environment.COTILE_SERVER ? rootOf(environment.COTILE_SERVER) : server;
  return new Api(server, options.token ?? (owner === server ? environment.COTILE_TOKEN : undefined));
}

function rootOf(server: string): string {
  if (!/^https?:\/\/[^?#]+$/.test(server)) {
    // The text is not repeated, because a sign-in link is a secret.
    throw new TypeError(`The server must be an http or https URL without ? or #, such as ${defaultServer}.`);
  }
  return new URL(server.replace(/\/*$/, "/")).href;
}

/** Opens a map, or a project's library as "game/". It rejects if the first attempt fails. */
export async function connect(name: string, options: ConnectOptions = {}): Promise<OpenMap> {
  const { version: namedVersion, patienceMs = 60_000 } = options;
  const replica = new PlainReplica();
  const api = createApi(options);
  const session = new Session({ api, name, namedVersion, replica, openSocket, headless: true });
  const link = new Link(session, patienceMs);
  replica.published.on(() => link.wake());
  const map = new OpenMap(link, replica);
  await link.until(() => session.member.peek() !== undefined);
  return map;
}
