import { AreaTool } from "./area_tool";
import { BrushTool } from "./brush_tool";
import type { Editor } from "./editor";
import { FillTool } from "./fill_tool";
import { InspectTool } from "./inspect_tool";
import { LockTool } from "./lock_tool";
import { PickerTool } from "./picker_tool";
import { PlaceTool } from "./place_tool";
import { RectangleTool } from "./rectangle_tool";
import { SelectTool } from "./select_tool";
import { StampTool } from "./stamp_tool";
import type { Tool } from "./tool";

export type ToolId =
  | "brush"
  | "eraser"
  | "rectangle"
  | "fill"
  | "stamp"
  | "picker"
  | "area"
  | "place"
  | "select"
  | "lock"
  | "inspect";

export type Tools = Record<ToolId, Tool> & { inspect: InspectTool; stamp: StampTool };

export function makeTools(editor: Editor): Tools {
  return {
    brush: new BrushTool(editor, "paint"),
    eraser: new BrushTool(editor, "erase"),
    rectangle: new RectangleTool(editor),
    fill: new FillTool(editor),
    stamp: new StampTool(editor),
    picker: new PickerTool(editor),
    area: new AreaTool(editor),
    place: new PlaceTool(editor),
    select: new SelectTool(editor),
    lock: new LockTool(editor),
    inspect: new InspectTool(editor),
  };
}
