// How the outline will look once the server has taken the page's pending edits of layers and of the map's size.

import { create } from "@bufbuild/protobuf";
import { type Edit, type Layer, LayerSchema, type Outline } from "@cotile/sdk/messages";

/** Undefined for an edit that this cannot foresee, or that the outline already shows. */
export function outlineAfter(outline: Outline, { action }: Edit): Outline | undefined {
  const { layers } = outline;
  const isTaken = (name?: string) => layers.some((layer) => layer.name === name);
  if (action.case === "resize") {
    const { bounds } = action.value;
    return bounds && bounds.width > 0 && bounds.height > 0 ? { ...outline, bounds } : undefined;
  }
  if (action.case === "addLayer") {
    const { id, name, kind, position = layers.length, baseTerrain, style } = action.value;
    if (!id || layers.some((layer) => layer.id === id) || !name || baseTerrain || style) return undefined;
    return { ...outline, layers: layers.toSpliced(position, 0, create(LayerSchema, { id, name, kind })) };
  }
  if (action.case !== "changeLayer" && action.case !== "removeLayer") return undefined;

  const layer = layers.find(({ id, name }) => [`#${id}`, name].includes(action.value.layer));
  if (!layer) return undefined;
  const others = layers.filter((other) => other !== layer);
  if (action.case === "removeLayer")
    return { ...outline, layers: others.map((other) => outsideOf(layer, other)) };
  const {
    name = layer.name,
    hidden = layer.hidden,
    position = layers.indexOf(layer),
    style,
    backgroundTerrain,
  } = action.value;
  if (style || backgroundTerrain !== undefined || !name || (name !== layer.name && isTaken(name)))
    return undefined;
  return { ...outline, layers: others.toSpliced(position, 0, { ...layer, name, hidden }) };
}

function outsideOf(group: Layer, layer: Layer): Layer {
  return layer.style?.group === group.id ? { ...layer, style: { ...layer.style, group: 0 } } : layer;
}
