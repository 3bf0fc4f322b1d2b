import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { Server } from "../browser/support/server.ts";

export interface Answer {
  status: number;
  headers: Headers;
  bytes: Buffer;
  text: string;
}

export interface RequestOptions {
  /** The admin's by default, and none if it is empty. */
  token?: string;
  headers?: Record<string, string>;
}

const folders: string[] = [];
process.on("exit", () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "cotile-"));
  folders.push(folder);
  return folder;
}

/** A test with a server of its own, which has the empty map "field" of 20 x 20 cells. */
export function serverTest(
  name: string,
  body: (server: Server, folder: string) => Promise<void>,
  flags: string[] = [],
): void {
  test(name, async () => {
    const folder = temporaryFolder();
    const server = new Server(folder, flags);
    await server.start();
    try {
      await server.cotile(["create", "field", "--size", "20x20"]);
      await body(server, folder);
    } finally {
      await server.stop();
    }
  });
}

/** `route` is a method and a path, which follows /api/v1/ unless it starts with a slash. */
export async function request(
  server: Server,
  route: string,
  body?: object | string,
  { token = server.adminToken, headers = {} }: RequestOptions = {},
): Promise<Answer> {
  const [method = "", path = ""] = route.split(" ");
  const isJson = typeof body === "object" && !Buffer.isBuffer(body);
  const response = await fetch(`${server.url}${path.startsWith("/") ? "" : "/api/v1/"}${path}`, {
    method,
    headers: { ...(token ? { Authorization: `Bearer ${token}` } : {}), ...headers },
    body: isJson ? JSON.stringify(body) : ((body as BodyInit | undefined) ?? null),
  });
  const bytes = Buffer.from(await response.arrayBuffer());
  return { status: response.status, headers: response.headers, bytes, text: bytes.toString() };
}

export async function objectCount(server: Server, map = "field"): Promise<number> {
  return JSON.parse((await request(server, `GET maps/${map}/objects?limit=1000`)).text).objects.length;
}

export function assertRefused(answer: Answer, status: number, message: RegExp): void {
  assert.equal(answer.status, status, answer.text);
  assert.match(JSON.parse(answer.text).message, message);
}

export function paint(terrain: string, x: number, y: number, width = 1, height = 1): object {
  return { paint: { terrain, rect: { x, y, width, height } } };
}

export const tree = { place: { sprite: "tree", x: 9, y: 9 } };
