import type { Api } from "@cotile/sdk";
import { decodeImage } from "../../render/art";
import { messageOf } from "../controls/problem";
import { toast } from "../controls/toasts";
import { pickFiles } from "../exchange/files";

export interface Png {
  file: File;
  /** The file's name without its extension. */
  name: string;
  image: ImageBitmap;
}

const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const headerBytes = 24;

/** The server's limit is checked here too, as the preview comes before the upload and must fit in memory. */
export async function readPng(file: File, pixelsMax: number): Promise<Png> {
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

/** Asks for a PNG, and calls back with its id on the server. If the upload fails, a toast says why. */
export function pickAndUpload(api: Api, onUploaded: (image: string) => void) {
  pickFiles("png", (files) => {
    for (const file of files.values()) {
      api.uploadImage(file).then(
        ({ id }) => onUploaded(id),
        (error) => toast("problem", messageOf(error)),
      );
    }
  });
}
