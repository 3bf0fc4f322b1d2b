import { messageOf } from "../controls/problem";
import { toast } from "../controls/toasts";
import { type Files, hasExtension, useDroppedFiles } from "../exchange/files";
import { openImport } from "../exchange/import_dialog";
import type { Workspace } from "../shell/workspace";
import { openPng } from "./png_file";
import { SheetDialog } from "./sheet_dialog";

/** Takes what is dropped anywhere in the window: a map to import, or else art for this one. */
export function DropZone({ session, camera, editor }: Workspace) {
  async function receive(files: Files) {
    if (!editor.canEdit.value)
      throw new Error("A viewer cannot add art or maps. Ask an admin to make you an editor.");
    // Art can be previewed while offline, when the server cannot be asked for its formats.
    const paths = [...files.keys()].filter((path) => !hasExtension(path, [".png"]));
    const mapExtensions = paths.length > 0 ? (await session.api.formats()).mapExtensions : [];
    if (paths.some((path) => hasExtension(path, mapExtensions))) return openImport(files);

    if (files.size > 1) throw new Error("Drop one image at a time.");
    const [file] = files.values();
    if (file) await openPng(session, file, (png) => <SheetDialog {...{ session, camera, editor, png }} />);
  }

  const hovering = useDroppedFiles((files) =>
    receive(files).catch((error) => toast("problem", messageOf(error))),
  );
  if (!hovering || !editor.canEdit.value) return null;
  return (
    <div class="drop-hint">Drop a PNG to preview it as a terrain or a sprite, or a map to import it</div>
  );
}
