import { Layer_Kind, type MapObject } from "@cotile/sdk/messages";
import { colours, type Painter } from "../../render/painter";
import { objectUnder, type Pointer, type Tool, type ToolContext } from "../tool";

/** Asks for one click on an object, for a property that refers to it. */
export class ReferenceTool implements Tool {
  readonly layerKind = Layer_Kind.SCENERY;
  readonly hint = "Click the object to refer to. Escape cancels.";

  constructor(
    private readonly context: ToolContext,
    private readonly onPicked: (object: MapObject) => void,
  ) {}

  press({ screen }: Pointer): undefined {
    const object = objectUnder(this.context, screen);
    if (object) this.onPicked(object);
  }

  preview(painter: Painter, { screen }: Pointer) {
    const object = objectUnder(this.context, screen);
    if (object) painter.frame(object, colours.hover);
  }
}
