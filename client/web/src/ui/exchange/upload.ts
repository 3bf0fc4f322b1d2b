// From the user's files to the body of an import.

import { zipSync } from "fflate";
import { api } from "../shell/account";
import { byteSize } from "../words";
import { type Files, hasExtension, isHidden } from "./files";

export interface Destination {
  /** The one that is chosen at first. Empty for none. */
  project: string;
  /** Called once the maps exist, whether or not one is then opened. */
  onImported?: () => void;
}

export interface Upload {
  readonly body: Blob;
  /** The maps in a zip, to choose from. With none, the import itself says what is wrong. */
  readonly maps: readonly string[];
  /** A lone file's name. */
  readonly name: string;
}

/** Several files are zipped. Those that no import reads, such as a project's sounds and code, are left out. */
export async function uploadOf(files: Files): Promise<Upload> {
  const [{ uploadBytes }, { uploadExtensions, mapExtensions }] = await Promise.all([
    api.limits(),
    api.formats(),
  ]);
  const mapsIn = (zip: Blob) => api.mapsInZip(zip).catch(() => []);
  const [first] = files.values();
  if (first && files.size === 1) {
    // An archive has a far higher limit, which the server checks.
    if (!hasExtension(first.name, [".cotile"])) checkSize([first], uploadBytes);
    return {
      body: first,
      maps: hasExtension(first.name, [".zip"]) ? await mapsIn(first) : [],
      name: first.name,
    };
  }

  const wanted = new Map(
    [...files].filter(([path]) => hasExtension(path, uploadExtensions) && !isHidden(path)),
  );
  if (wanted.size === 0)
    throw new Error(`None of the files is a map. Include one of ${mapExtensions.join(", ")}.`);
  const body = await zipOf(wanted, uploadBytes);
  return { body, maps: await mapsIn(body), name: "" };
}

export async function zipOf(files: Files, bytesMax: number): Promise<Blob> {
  checkSize([...files.values()], bytesMax);
  const contents: Record<string, Uint8Array> = {};
  for (const [path, file] of files) contents[path] = new Uint8Array(await file.arrayBuffer());
  // Not compressed: most of the bytes are images, which already are.
  return new Blob([zipSync(contents, { level: 0 })]);
}

/** The server checks too, but the files must first fit in the page's memory. */
function checkSize(files: readonly File[], bytesMax: number) {
  if (files.reduce((sum, { size }) => sum + size, 0) <= bytesMax) return;
  throw new Error(
    `The files hold more than ${byteSize(bytesMax)}. Choose just the map, its tilesets and their images.`,
  );
}

/** A name for a map or a project that resembles that of a file or a folder. */
export function nameIn(path: string): string {
  const [stem = ""] = path.slice(path.lastIndexOf("/") + 1).split(".");
  const unaccented = stem.normalize("NFD").replace(/\p{M}/gu, "");
  const words = unaccented.match(/[A-Za-z0-9][\w-]*/g);
  return words?.join("-").slice(0, 48) ?? "imported";
}
