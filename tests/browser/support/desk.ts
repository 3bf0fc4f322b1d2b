// One designer's page on one map, worked by cell. Results are compared with a twin map that `cotile` edits.

import assert from "node:assert/strict";
import type { CDPSession, Page } from "playwright-core";
import { Picture, type Rgba } from "./picture.ts";
import { eventually, type PageOptions, type Stage } from "./stage.ts";

/** In cells with fractions: [3, 4] is a corner, and [3.5, 4.5] the middle of a cell. */
export type Spot = [x: number, y: number];

export interface Screen {
  x: number;
  y: number;
}

export interface DeskOptions extends PageOptions {
  map?: string;
  version?: string;
  /** The spot in the middle of the page, if the link says one. */
  at?: Spot;
  zoom?: number;
}

/** An object as ProtoJSON has it. */
export type SceneryObject = { id: string; x: number } & Record<string, unknown>;

export const tilePixels = 32;
const smallMapCentre: Spot = [8, 6];

export function cell(x: number, y: number): Spot {
  return [x + 0.5, y + 0.5];
}

export function paintCell(x: number, y: number, more: object = {}): object {
  return { paint: { terrain: "grass", cell: { x, y }, ...more } };
}

/** Makes the maps "coast" and "twin", both of water and with the same edits. */
export async function createTwins(stage: Stage, edits: object[] = [], size = "16x12") {
  for (const map of ["coast", "twin"]) {
    await stage.server.cotile(["create", map, "--size", size, "--fill", "water"]);
    if (edits.length > 0) await stage.server.send(map, edits);
  }
}

export class Desk {
  private constructor(
    private readonly stage: Stage,
    readonly page: Page,
    /** For the input that Playwright does not offer: pens and several fingers. */
    readonly devices: CDPSession,
    private map: string,
    private readonly middle: Screen,
    /** What the test expects the camera to show. */
    public view: { centre: Spot; zoom: number },
  ) {}

  static async open(
    stage: Stage,
    { map = "coast", version, at, zoom = 1, ...options }: DeskOptions = {},
  ): Promise<Desk> {
    const query = version ? `?version=${encodeURIComponent(version)}` : "";
    const page = await stage.open(
      `/maps/${encodeURIComponent(map)}${query}${at ? `#at=${at},${zoom}` : ""}`,
      options,
    );
    const box = await page.locator("#map[aria-busy=false]").boundingBox();
    assert.ok(box);
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const devices = await page.context().newCDPSession(page);
    return new Desk(stage, page, devices, map, middle, { centre: at ?? smallMapCentre, zoom });
  }

  async visit(map: string) {
    this.map = map;
    await this.page.goto(`${this.stage.server.url}/maps/${encodeURIComponent(map)}`);
    await this.page.locator("#map[aria-busy=false]").waitFor();
  }

  screen([x, y]: Spot): Screen {
    const { centre, zoom } = this.view;
    const scale = tilePixels * zoom;
    return { x: this.middle.x + (x - centre[0]) * scale, y: this.middle.y + (y - centre[1]) * scale };
  }

  async hover(spot: Spot) {
    const { x, y } = this.screen(spot);
    await this.page.mouse.move(x, y);
  }

  /** One pointer event for each spot. A single spot is a click. */
  async drag(path: Spot[], button: "left" | "right" | "middle" = "left") {
    await this.hold(path, button);
    await this.page.mouse.up({ button });
  }

  /** A drag that is not let go. */
  async hold(path: Spot[], button: "left" | "right" | "middle" = "left") {
    for (const [index, spot] of path.entries()) {
      await this.hover(spot);
      if (index === 0) await this.page.mouse.down({ button });
    }
  }

  click(spot: Spot, button: "left" | "right" = "left") {
    return this.drag([spot], button);
  }

  async keys(...chords: string[]) {
    for (const chord of chords) await this.page.keyboard.press(chord);
  }

  async holding(key: string, act: () => Promise<void>) {
    await this.page.keyboard.down(key);
    await act();
    await this.page.keyboard.up(key);
  }

  choose(name: string) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Puts exactly these fingers on the screen. */
  async touch(type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...fingers: Spot[]) {
    const touchPoints = fingers.map((spot, id) => ({ ...this.screen(spot), id }));
    await this.devices.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Applies these edits to the twin, and waits until the map is drawn just like it. */
  async expectEdits(...edits: object[]) {
    if (edits.length > 0) await this.stage.server.send("twin", edits);
    await this.expectTwin();
  }

  async expectTwin() {
    const { server } = this.stage;
    const [corners, picture] = [await server.cotile(["corners", "twin"]), await server.render("twin")];
    await eventually(async () => {
      assert.equal(await server.cotile(["corners", this.map]), corners);
      assert.equal((await server.render(this.map)).differences(picture), 0);
    });
  }

  /** Undoes one gesture on both maps. */
  async expectUndo() {
    await this.keys("Control+z");
    await this.stage.server.cotile(["undo", "twin"]);
    await this.expectTwin();
  }

  /** Waits until the status bar names this cell for the one under the pointer. */
  expectPointerOn(x: number, y: number) {
    const status = this.page.getByTitle("The cell under the pointer");
    return eventually(async () => assert.equal(await status.textContent(), `${x}, ${y}`));
  }

  toasts(): Promise<string[]> {
    return this.page.locator(".toast").allTextContents();
  }

  expectToast(pattern: RegExp) {
    return eventually(async () => assert.match((await this.toasts()).join("\n"), pattern));
  }

  /** The pixels of the map's canvas, or of the overlay, between two spots. */
  async picture(canvas: "#map" | ".overlay", from: Spot, to: Spot): Promise<Picture> {
    const url = await this.page.locator(canvas).evaluate(
      (source: HTMLCanvasElement, { start, end }) => {
        const { left, top } = source.getBoundingClientRect();
        const part = document.createElement("canvas");
        Object.assign(part, { width: Math.round(end.x - start.x), height: Math.round(end.y - start.y) });
        part.getContext("2d")?.drawImage(source, Math.round(left - start.x), Math.round(top - start.y));
        return part.toDataURL();
      },
      { start: this.screen(from), end: this.screen(to) },
    );
    return new Picture(Buffer.from(url.slice(url.indexOf(",") + 1), "base64"));
  }

  /** Waits until the middle of the cell has this colour on the page. */
  expectColour(x: number, y: number, colour: Rgba) {
    return eventually(async () =>
      assert.deepEqual((await this.picture("#map", cell(x, y), [x + 1, y + 1])).at(0, 0), colour),
    );
  }

  expectObjects(fields: (object: SceneryObject) => unknown, expected: unknown[]) {
    return eventually(async () => assert.deepEqual((await this.objects()).map(fields), expected));
  }

  /** Types into a field of the side bar, and commits it. */
  async enter(label: string, text: string) {
    const input = this.page.getByLabel(label, { exact: true });
    await input.fill(text);
    await input.blur();
  }

  /** Waits until the overlay shows something between two spots, or nothing. */
  expectOverlay(shows: boolean, from: Spot, to: Spot) {
    return eventually(async () => {
      const { rgba } = await this.picture(".overlay", from, to);
      assert.equal(
        rgba.some((byte) => byte !== 0),
        shows,
      );
    });
  }

  /** The scenery as the server has it, from left to right, read over a socket of its own. */
  async objects(): Promise<SceneryObject[]> {
    const { url, adminToken } = this.stage.server;
    const objects = await this.page.evaluate(
      ({ address, token }) =>
        new Promise<SceneryObject[]>((resolve, reject) => {
          const socket = new WebSocket(address);
          socket.onerror = () =>
            reject(new Error("The socket failed. A page behind a relay may not open it."));
          socket.onopen = () => {
            socket.send(JSON.stringify({ hello: { token, client: "reader" } }));
            socket.send(JSON.stringify({ subscribe: { cells: { width: 64, height: 64 } } }));
          };
          const found: SceneryObject[] = [];
          socket.onmessage = ({ data }) => {
            const { update } = JSON.parse(data);
            for (const chunk of update?.chunks ?? []) found.push(...(chunk.objects ?? []));
            if (!update || update.partial) return;
            socket.close();
            resolve(found);
          };
        }),
      {
        address: `${url.replace("http", "ws")}/api/v1/maps/${encodeURIComponent(this.map)}/socket`,
        token: adminToken,
      },
    );
    return objects.sort((a, b) => a.x - b.x);
  }
}
