// Files from the user's disk, by their paths within what was dropped or picked.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { toast } from "../controls/toasts";

export type Files = ReadonlyMap<string, File>;

/** In a project's folder, it holds each file as it was when it was last in step with the server. */
export const stateFile = ".cotile-sync";

/** As are .git and what a Mac adds to a zip. The state file is not, since a push needs it. */
export function isHidden(path: string): boolean {
  return path.split("/").some((part) => /^\.[^.]|^__MACOSX$/.test(part) && part !== stateFile);
}

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  return extensions.some((extension) => path.toLowerCase().endsWith(extension));
}

/**
 * Calls `receive` with whatever is dropped in the window, and the element that it was dropped on.
 * Returns whether files are being held over the window.
 */
export function useDroppedFiles(receive: (files: Files, target: EventTarget | null) => void): boolean {
  const hovering = useSignal(false);
  const receiver = useRef(receive);
  receiver.current = receive;

  useLayoutEffect(() => {
    const unreadable = () => toast("problem", "What was dropped cannot be read. Drop it again, from a disk.");
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave the page to show the file.
      event.preventDefault();
      hovering.value = event.type === "dragleave" ? event.relatedTarget !== null : event.type !== "drop";
      const { type, target } = event;
      if (type === "drop")
        filesIn(event.dataTransfer).then((files) => receiver.current(files, target), unreadable);
    };
    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return hovering.value;
}

export function pickFiles(kind: "files" | "folder" | "png" | "zip", receive: (files: Files) => void) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = kind === "files" || kind === "folder";
  input.accept = { files: "", folder: "", png: "image/png", zip: ".zip" }[kind];
  input.webkitdirectory = kind === "folder";
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    if (files.length > 0) receive(new Map(files.map((file) => [file.webkitRelativePath || file.name, file])));
  });
  input.click();
}

async function filesIn({ items }: DataTransfer): Promise<Files> {
  // The items are gone once the event is over, so all are taken before anything is awaited.
  const found = [...items].map((item): Promise<[string, File][]> | [string, File][] => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesUnder(entry);
    const file = item.getAsFile();
    return file ? [[file.name, file]] : [];
  });
  return new Map((await Promise.all(found)).flat());
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, failed) => (entry as FileSystemFileEntry).file(done, failed));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: [string, File][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, failed) => reader.readEntries(done, failed));
    if (batch.length === 0) return files;
    for (const child of batch.filter(({ name }) => !isHidden(name))) {
      for (const file of await filesUnder(child)) files.push(file);
    }
  }
}
