import type { EditInit } from "../engine/session";
import { Layer_Kind } from "../gen/cotile/v1/map_pb";
import type { Editor } from "./editor";
import { strokeEdit } from "./edits";
import type { Painter } from "./painter";
import { holds } from "./points";
import type { Pointer, Tool } from "./tool";

export class FillTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly writes = true;
  readonly paints = true;
  readonly cursor = "crosshair";
  readonly hint = "Click to fill a patch of one terrain, right-click to erase it.";

  constructor(private readonly editor: Editor) {}

  press(pointer: Pointer): undefined {
    const edit = this.editAt(pointer);
    if (edit) this.editor.session.submit(edit);
  }

  preview(painter: Painter, pointer: Pointer) {
    const edit = this.editAt(pointer);
    if (edit) painter.edits([edit]);
  }

  private editAt({ screen, erases }: Pointer): EditInit | undefined {
    const { camera, session } = this.editor;
    const bounds = session.outline.value?.bounds;
    if (!bounds || !holds(bounds, camera.cellAt(screen))) return undefined;
    return strokeEdit(this.editor, erases, { place: { case: "fill", value: camera.cornerAt(screen) } });
  }
}
