import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { Picture } from "./picture.ts";
import { freePort } from "./ports.ts";

export const buildFolder = resolve(process.env.COTILE_BUILD ?? "build/release");

export type Role = "viewer" | "editor" | "bot" | "admin";

export interface CommandOptions {
  /** The admin's by default. */
  token?: string;
  input?: string;
}

/** The real server on a free port, and the real `cotile` command pointed at it. */
export class Server {
  readonly adminToken = "admin-token-of-the-browser-tests";
  port = 0;
  log = "";
  private process: ChildProcess | undefined;

  constructor(
    private readonly dataFolder: string,
    private readonly flags: string[] = [],
  ) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After a stop, it comes back on the same port with the same data. */
  async start(): Promise<void> {
    this.port ||= await freePort();
    const data = this.flags.includes("--database") ? [] : ["--data", this.dataFolder];
    const words = ["--listen", `127.0.0.1:${this.port}`, ...data, ...this.flags];
    const env = { COTILE_ADMIN_TOKEN: this.adminToken };
    const child = spawn(join(buildFolder, "bin/cotile-server"), words, { env });
    this.process = child;
    this.log = "";
    await new Promise<void>((listening, failed) => {
      child.on("error", failed);
      child.on("close", () => failed(new Error(`The server did not start:\n${this.log}`)));
      child.stderr.on("data", (text) => {
        this.log += text;
        if (this.log.includes("listening on http:")) listening();
      });
    });
  }

  /** SIGKILL is a crash; SIGTERM lets it finish its commits. */
  async stop(signal: "SIGKILL" | "SIGTERM" = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** To the server, a limit of one page on its files is a full disk. */
  async setDiskFull(full: boolean): Promise<void> {
    await promisify(execFile)("prlimit", [
      `--pid=${this.process?.pid}`,
      `--fsize=${full ? 4096 : "unlimited"}:`,
    ]);
  }

  /** What the command prints, less the last line's end. Throws with its complaint if it fails. */
  async cotile(words: string[], options: CommandOptions = {}): Promise<string> {
    return (await this.output(words, options)).toString().replace(/\n$/, "");
  }

  /** Returns the new member's token. */
  member(name: string, role: Role = "editor"): Promise<string> {
    return this.cotile(["token", "create", name, "--role", role]);
  }

  /** Applies edits, written as in ProtoJSON, as one gesture. */
  async send(map: string, edits: object[], token = this.adminToken): Promise<void> {
    await this.cotile(["send", map, "-"], {
      token,
      input: edits.map((edit) => JSON.stringify(edit)).join("\n"),
    });
  }

  /** A line for each row of cells, and a hex digit for each cell. */
  async masks(map: string, terrain: string, ...flags: string[]): Promise<string[]> {
    return (await this.cotile(["masks", map, "--terrain", terrain, ...flags])).split("\n");
  }

  async render(map: string, ...flags: string[]): Promise<Picture> {
    return new Picture(await this.output(["render", map, "-o", "-", ...flags], {}));
  }

  private async output(words: string[], { token = this.adminToken, input }: CommandOptions): Promise<Buffer> {
    const env = { COTILE_SERVER: this.url, COTILE_TOKEN: token };
    const options = { env, encoding: "buffer", maxBuffer: 256 * 1024 * 1024 } as const;
    const running = promisify(execFile)(join(buildFolder, "bin/cotile"), words, options);
    running.child.stdin?.end(input);
    return (await running).stdout;
  }
}
