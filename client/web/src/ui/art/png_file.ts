import type { VNode } from "preact";
import type { MapSession } from "../../engine/session";
import { decodeImage } from "../../render/art";
import { openWhenReady } from "../controls/dialog";

export interface Png {
  file: File;
  /** The file's name without its extension. */
  name: string;
  image: ImageBitmap;
}

const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const headerBytes = 24;

/** The server's limit is checked here too, as the preview comes before the upload and must fit in memory. */
async function readPng(file: File, pixelsMax: number): Promise<Png> {
  const header = new DataView(await file.slice(0, headerBytes).arrayBuffer());
  if (header.byteLength < headerBytes || signature.some((byte, index) => header.getUint8(index) !== byte)) {
    throw new Error(`“${file.name}” is not a PNG image. Export it as PNG and try again.`);
  }
  const [width, height] = [header.getUint32(16), header.getUint32(20)];
  if (width * height > pixelsMax) {
    const side = Math.floor(Math.sqrt(pixelsMax));
    throw new Error(
      `“${file.name}” is ${width} × ${height} pixels. Crop it to as many as ${side} × ${side}, or fewer.`,
    );
  }
  const image = await decodeImage(file).catch(() => {
    throw new Error(`“${file.name}” is damaged and cannot be read. Export it again.`);
  });
  return { file, name: file.name.replace(/\.png$/i, ""), image };
}

/** Opens a dialog about the file, or says why the file will not do. */
export function openPng(session: MapSession, file: File, dialogFor: (png: Png) => VNode) {
  return openWhenReady(async () => dialogFor(await readPng(file, session.limits.value.imagePixels)));
}

export function pickPng(session: MapSession, dialogFor: (png: Png) => VNode) {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = "image/png";
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) void openPng(session, file, dialogFor);
  });
  input.click();
}
