import { Layer_Kind } from "@cotile/sdk/messages";
import type { Neighbour } from "../render/overlays/neighbours";
import { colours, type Painter } from "../render/painter";
import { panFrom } from "./pan";
import { type Drag, isClick, type Pointer, type Tool, type ToolContext } from "./tool";

/** Stands in for any tool while the pointer is over a neighbouring map. */
export class NeighbourTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly cursor = () => "pointer";
  readonly hint = "Click to open this map. Drag to pan.";

  constructor(
    private readonly context: ToolContext,
    private readonly neighbour: Neighbour,
    private readonly open: (name: string) => void,
  ) {}

  press(pressed: Pointer): Drag {
    return {
      ...panFrom(this.context.camera, pressed.screen),
      finish: (pointer) => !pressed.erases && isClick(pressed, pointer) && this.open(this.neighbour.name),
    };
  }

  preview(painter: Painter, { screen }: Pointer) {
    painter.frame(this.neighbour.pixels, colours.hover);
    painter.label(this.neighbour.name, screen);
  }
}
