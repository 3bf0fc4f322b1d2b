import { containsPoint, emptyRect } from "@cotile/sdk/geometry";
import { Layer_Kind } from "@cotile/sdk/messages";
import type { Remedy } from "../editing/notify";
import { isFarOut } from "../render/detail";
import type { Tool } from "../tools/tool";
import type { Editor } from "./editor";

export interface Obstacle {
  readonly message: string;
  readonly remedy?: Remedy;
}

/** Why the tool may not be pressed where the pointer is, if it may not. */
export function obstacleTo(editor: Editor, tool: Tool | undefined): Obstacle | undefined {
  return tool?.writes ? (obstacleInLayer(editor) ?? obstacleInLand(editor, tool)) : undefined;
}

function obstacleInLayer({
  layer: { value: layer },
  layerKind,
  session,
  view,
  host,
}: Editor): Obstacle | undefined {
  if (!layer) {
    const message = `This map has no ${layerKind === Layer_Kind.TILES ? "tile" : "scenery"} layer. Add one first.`;
    return { message, remedy: { label: "Add a layer", run: host.showNewLayer } };
  }
  if (session.map.shownLayers().some(({ id }) => id === layer.id)) return undefined;
  return {
    message: `The layer "${layer.name}" is ${view.shows(layer) ? "in a hidden group" : "hidden"}. Show it, or choose another.`,
    remedy: { label: "Show it", run: () => view.reveal(layer) },
  };
}

// Online, a stroke on land that is still on its way shows in a moment. But what a fill does depends on that land.
function obstacleInLand(
  { session, camera, hoveredCell: { value: cell }, tools }: Editor,
  tool: Tool,
): Obstacle | undefined {
  const isOnMap = cell && containsPoint(session.outline.value?.bounds ?? emptyRect, cell);
  if (!isOnMap || containsPoint(session.replica.held.value, cell)) return undefined;
  if (session.isOffline)
    return { message: "This part of the map has not loaded. It will once the connection is back." };
  return tool === tools.fill && !isFarOut(session, camera)
    ? { message: "This part of the map is still loading." }
    : undefined;
}
