// From a dropped folder or zip to the files that a push sends.

import { unzipSync } from "fflate";
import { api } from "../shell/account";
import { byteSize } from "../words";
import { type Files, hasExtension, isHidden, stateFile } from "./files";

export interface GameFolder {
  /** That of the folder or the zip, or empty for loose files. */
  readonly name: string;
  /** By their paths from the folder's top. */
  readonly files: Files;
}

/** Leaves out what no map can use, such as a game's sounds and code. */
export async function gameFolderOf(given: Files): Promise<GameFolder> {
  const [{ uploadBytes }, { uploadExtensions }] = await Promise.all([api.limits(), api.formats()]);
  const extensions = [...uploadExtensions, ".world", stateFile];
  let bytes = 0;
  const takes = (path: string, size: number) => {
    if (!hasExtension(path, extensions) || isHidden(path)) return false;
    bytes += size;
    return bytes <= uploadBytes;
  };

  const zip = loneZipIn(given);
  const files = zip ? await unzipped(zip, takes) : [...given].filter(([path, { size }]) => takes(path, size));
  if (bytes > uploadBytes)
    throw new Error(
      `The maps and images hold more than ${byteSize(uploadBytes)}. That is more than a browser may send at once. Leave out the files that no map uses.`,
    );
  if (files.length === 0)
    throw new Error("There are no Tiled files there. Choose the folder that holds your maps and their art.");

  const wrapper = /^[^/]+\//.exec(files[0]?.[0] ?? "")?.[0];
  if (!wrapper || !files.every(([path]) => path.startsWith(wrapper)))
    return { name: zip?.name.replace(/\.zip$/i, "") ?? "", files: new Map(files) };
  return {
    name: wrapper.slice(0, -1),
    files: new Map(files.map(([path, file]) => [path.slice(wrapper.length), file])),
  };
}

function loneZipIn(files: Files): File | undefined {
  const [first] = files.values();
  return first && files.size === 1 && hasExtension(first.name, [".zip"]) ? first : undefined;
}

async function unzipped(
  zip: File,
  takes: (path: string, size: number) => boolean,
): Promise<[string, File][]> {
  const bytes = new Uint8Array(await zip.arrayBuffer());
  try {
    const entries = unzipSync(bytes, { filter: ({ name, originalSize }) => takes(name, originalSize) });
    return Object.entries(entries).map(([path, content]) => [path, new File([content], path)]);
  } catch {
    throw new Error(`${zip.name} cannot be read as a zip. Unpack it, and choose the folder.`);
  }
}
