// browserTest("A promise", async (stage) => { ... }) gives each test a server of its own.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Page,
} from "playwright-core";
import { Relay, SubPathProxy } from "./network.ts";
import { buildFolder, Server } from "./server.ts";

/** The browser finds this name at 127.0.0.1, but treats it as any other host on plain http. */
export const lanHost = "studio.test";

const patienceMs = 30_000;

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

let graphicsFlags = ["--disable-gpu"];

/** Has Chromium draw as it does on a GPU, which SwiftShader emulates. Call it before a file's first test. */
export function emulateGpu(): void {
  graphicsFlags = ["--use-angle=swiftshader", "--ignore-gpu-blocklist", "--enable-gpu-rasterization"];
}

function sharedBrowser(): Promise<Browser> {
  browser ??= chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      ...graphicsFlags,
      "--disable-quic",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${lanHost} 127.0.0.1`,
    ],
  });
  return browser;
}

export interface PageOptions extends BrowserContextOptions {
  /** The admin's by default; null for none. */
  token?: string | null;
  /** The URL of a relay or a proxy, in place of the server's. */
  via?: string;
  /** Leaves the hints of a first visit on. */
  hints?: boolean;
  /** Runs in each page before its own scripts. */
  prepare?: () => void;
}

export class Stage {
  readonly server: Server;
  /** Uncaught errors and breaches of the content security policy. Any of them fails the test. */
  readonly faults: string[] = [];
  /** The URL of each request and socket of each page. */
  readonly requests: string[] = [];
  private readonly pages: Page[] = [];
  private readonly links: (Relay | SubPathProxy)[] = [];

  /** The folder is the test's own, and is removed afterwards. */
  constructor(
    readonly folder: string,
    serverFlags: string[],
  ) {
    this.server = new Server(join(folder, "data"), serverFlags);
  }

  /** Opens a path such as "/maps/coast" in a profile of its own. `deviceScaleFactor` is the pixel ratio. */
  async open(path: string, options: PageOptions = {}): Promise<Page> {
    const { token = this.server.adminToken, via = this.server.url, hints, prepare, ...device } = options;
    const context = await (await sharedBrowser()).newContext({
      viewport: { width: 1280, height: 800 },
      // Pictures are compared pixel by pixel, so the water has to stand still.
      reducedMotion: "reduce",
      ...device,
    });
    context.setDefaultTimeout(patienceMs);
    if (!hints)
      await context.addInitScript(() => origin === "null" || localStorage.setItem("cotile.hinted", "yes"));
    if (prepare) await context.addInitScript(prepare);
    const page = await this.newTab(context);
    const fragment = token === null ? "" : `${path.includes("#") ? "&" : "#"}token=${token}`;
    await page.goto(via + path + fragment);
    return page;
  }

  async newTab(context: BrowserContext): Promise<Page> {
    const page = await context.newPage();
    this.pages.push(page);
    await this.observe(page);
    return page;
  }

  relay(): Promise<Relay> {
    return this.link(new Relay(this.server.port));
  }

  proxy(prefix: string): Promise<SubPathProxy> {
    return this.link(new SubPathProxy(this.server.port, prefix));
  }

  /** Leaves a picture of each open page, for whoever looks into a failure. */
  async photograph(testName: string): Promise<void> {
    const stem = join(buildFolder, "tests/browser/failures", testName.replace(/\W+/g, "-"));
    await Promise.allSettled(
      this.pages.map((page, index) => page.screenshot({ path: `${stem}-${index}.png` })),
    );
  }

  async close(): Promise<void> {
    for (const page of this.pages) await page.context().close();
    for (const link of this.links) link.close();
    await this.server.stop();
    await rm(this.folder, { recursive: true });
  }

  private async link<Link extends Relay | SubPathProxy>(link: Link): Promise<Link> {
    this.links.push(link);
    await link.start();
    return link;
  }

  private async observe(page: Page): Promise<void> {
    page.on("request", (request) => this.requests.push(request.url()));
    page.on("websocket", (socket) => this.requests.push(socket.url()));
    page.on("crash", () => this.faults.push("The page crashed"));
    page.on("pageerror", (error) => this.faults.push(error.stack || error.message));
    await page.addInitScript(() => {
      addEventListener("securitypolicyviolation", (breach) => {
        throw new Error(`The policy's ${breach.effectiveDirective} blocked ${breach.blockedURI}`);
      });
    });
  }
}

export function browserTest(
  name: string,
  body: (stage: Stage) => Promise<void>,
  serverFlags: string[] = [],
): void {
  test(name, async (context) => {
    const stage = new Stage(await mkdtemp(join(tmpdir(), "cotile-")), serverFlags);
    try {
      await stage.server.start();
      await body(stage);
      assert.deepEqual(stage.faults, []);
    } catch (failure) {
      for (const fault of stage.faults) context.diagnostic(fault);
      await stage.photograph(name);
      throw failure;
    } finally {
      await stage.close();
    }
  });
}

/** Repeats a check until it stops throwing, or throws its last failure. */
export async function eventually<Result>(check: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
      await sleep(100);
    }
  }
}
