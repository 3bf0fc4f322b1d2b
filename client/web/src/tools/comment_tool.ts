import { rounded } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import type { Pointer, Tool, ToolContext } from "./tool";

/** Chooses where a new thread of comments is pinned. */
export class CommentTool implements Tool {
  readonly layerKind = Layer_Kind.TILES;
  readonly onlyReads = true;
  readonly hint = "Click a spot to comment on it.";

  constructor(private readonly context: ToolContext) {}

  press({ screen }: Pointer): undefined {
    const { camera, comments } = this.context;
    comments.focus.value = { draft: rounded(camera.toPixel(screen)) };
  }
}
