import { projectOf } from "@cotile/sdk";
import { messageOf } from "../controls/problem";
import { toast } from "../controls/toasts";
import { type Files, hasExtension, useDroppedFiles } from "../exchange/files";
import { openDropped } from "../exchange/import_dialog";
import { artTargetAt } from "../library/entries";
import type { PanelProps } from "../shell/workspace";
import { holdsTileset, openArt } from "./opening";

/** Takes what is dropped anywhere in the window: a map to import, or else art for this one. */
export function DropZone({ withHint, ...props }: PanelProps & { withHint: boolean }) {
  const { session, editor, outline } = props;

  async function receive(files: Files, element: EventTarget | null) {
    if (!editor.canEditLibrary.value)
      throw new Error("A viewer cannot add art or maps. Ask an admin to make you an editor.");
    // Art can be previewed while offline, when the server cannot be asked for its formats.
    const paths = [...files.keys()].filter((path) => !hasExtension(path, [".png"]));
    const mapExtensions = paths.length > 0 ? (await session.api.formats()).mapExtensions : [];
    if (paths.some((path) => hasExtension(path, mapExtensions)))
      return openDropped(files, { project: projectOf(session.name.value) });

    const likely = holdsTileset(files) || files.size > 1 ? "tileset" : "terrain";
    await openArt(props, files, artTargetAt(element, outline) ?? likely);
  }

  const hovering = useDroppedFiles((files, element) =>
    receive(files, element).catch((error) => toast("problem", messageOf(error))),
  );
  if (!hovering || !withHint || !editor.canEditLibrary.value) return null;
  return <div class="drop-hint">Drop a PNG or a tileset to preview it, or a map to import it</div>;
}
