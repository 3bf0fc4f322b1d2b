import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { toast } from "../controls/toasts";
import type { Workspace } from "../editor/workspace";
import { openPng } from "./png_file";
import { SheetDialog } from "./sheet_dialog";

/** Takes a file that is dropped anywhere in the window. */
export function DropZone({ session, camera, editor }: Workspace) {
  const hovering = useSignal(false);

  useEffect(() => {
    const receive = ([file, ...others]: File[]) => {
      if (!editor.canEdit.value)
        toast("problem", "A viewer cannot add art. Ask an admin for an editor's token.");
      else if (others.length > 0) toast("problem", "Drop one image at a time.");
      else if (file) void openPng(file, (png) => <SheetDialog {...{ session, camera, editor, png }} />);
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave the page to show the file.
      event.preventDefault();
      hovering.value =
        event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
      if (event.type === "drop") receive([...event.dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [session, camera, editor]);

  if (!hovering.value || !editor.canEdit.value) return null;
  return <div class="drop-hint">Drop a PNG to preview it as a terrain or a sprite</div>;
}
