import {
  create,
  type DescMessage,
  fromJsonString,
  type MessageInitShape,
  type MessageShape,
  toJsonString,
} from "@bufbuild/protobuf";
import { RefusalError, UnreachableError } from "../errors.js";
import { Refusal_Code, RefusalSchema } from "../messages.js";

/** Every request rejects with a RefusalError, whose code is UNAVAILABLE if the server cannot be reached. */
export class HttpClient {
  /** Private, so that logging a map or an API does not print it. */
  readonly #token: string;

  /** `server` is the address of its root, with a final slash. Without a token, a browser's cookie signs in. */
  constructor(
    readonly server: string,
    token = "",
  ) {
    this.#token = token;
  }

  get token(): string {
    return this.#token;
  }

  url(path: string): URL {
    return new URL(`api/v1/${path}`, this.server);
  }

  /** A request whose answer is a message of this schema. */
  async call<Schema extends DescMessage>(schema: Schema, method: string, path: string, body?: string | Blob) {
    return parse(schema, await (await this.fetch(method, path, body)).text());
  }

  async fetch(method: string, path: string, body?: string | Blob): Promise<Blob> {
    if (!/^[ -~]*$/.test(this.token)) {
      const message = "The token has characters that no token has. Copy it again.";
      throw new RefusalError({ code: Refusal_Code.UNAUTHENTICATED, message });
    }
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : undefined;
    const response = await fetch(this.url(path), { method, headers, body }).catch(unreachable);
    const content = await response.blob().catch(unreachable);
    if (!response.ok) throw refusalIn(await content.text(), response.status);
    return content;
  }
}

export function mapPath(name: string): string {
  return `maps/${encodeURIComponent(name)}`;
}

/** Leaves out the parameters that are undefined. */
export function withQuery(path: string, query: object): string {
  const parameters = Object.entries(query)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  return parameters.length > 0 ? `${path}?${parameters.join("&")}` : path;
}

export function json<Schema extends DescMessage>(schema: Schema, message: MessageInitShape<Schema>): string {
  return toJsonString(schema, create(schema, message));
}

function parse<Schema extends DescMessage>(schema: Schema, text: string): MessageShape<Schema> {
  return fromJsonString(schema, text, { ignoreUnknownFields: true });
}

function unreachable(): never {
  throw new UnreachableError("The server cannot be reached. Check the connection, then try again.");
}

function refusalIn(body: string, status: number): RefusalError {
  try {
    const refusal = parse(RefusalSchema, body);
    if (refusal.code !== Refusal_Code.CODE_UNSPECIFIED) return new RefusalError(refusal);
  } catch {
    // The body is not JSON, so the server did not write it.
  }
  const message = `A proxy in front of the server answered with status ${status}. Try again, or tell its admin.`;
  return new UnreachableError(message);
}
