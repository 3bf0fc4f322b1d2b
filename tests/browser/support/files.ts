// Giving files to the page, as a person does.

import type { Locator, Page } from "playwright-core";
import { drawPng, type Rgba } from "./picture.ts";

export async function drop(target: Locator, files: Record<string, Buffer | string>): Promise<void> {
  const listed = Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...Buffer.from(bytes)] }));
  const dataTransfer = await target.page().evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, listed);
  await target.dispatchEvent("drop", { dataTransfer });
}

/** Answers the file chooser that `open` brings up. */
export async function chooseFile(page: Page, open: () => Promise<void>, name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open()]);
  await chooser.setFiles({ name, mimeType: "image/png", buffer });
}

/** The colour of the tile in this column and row of `plainTiles`. */
export function tileColour(column: number, row: number, blue = 0): Rgba {
  return [40 + 50 * column, 40 + 50 * row, blue, 255];
}

/** Tiles of 32 pixels, each of one colour. */
export function plainTiles(columns: number, rows: number, blue = 0): Buffer {
  return drawPng(32 * columns, 32 * rows, (x, y) => tileColour(Math.floor(x / 32), Math.floor(y / 32), blue));
}

/** As from a file manager, so that a folder arrives as a folder. */
export async function dropPaths(page: Page, ...files: string[]): Promise<void> {
  await page.locator(".list-page, #map[aria-busy=false]").waitFor();
  const devices = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await devices.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  }
}
