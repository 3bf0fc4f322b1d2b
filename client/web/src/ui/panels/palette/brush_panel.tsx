import { Stroke_Shape } from "@cotile/sdk/messages";
import { Circle, Diamond, Square } from "lucide-preact";
import { IconButton } from "../../controls/buttons";
import { LiveInput } from "../../controls/live_input";
import type { Workspace } from "../../shell/workspace";
import { Panel } from "../panel";

const kinds = [
  { kind: "cell", label: "Cell", help: "Paints all four corners of each cell" },
  { kind: "corner", label: "Corner", help: "Paints single corners, for finer shapes" },
] as const;

const shapes = [
  { shape: Stroke_Shape.SQUARE, label: "Square brush", icon: Square },
  { shape: Stroke_Shape.CIRCLE, label: "Round brush", icon: Circle },
  { shape: Stroke_Shape.DIAMOND, label: "Diamond brush", icon: Diamond },
];

// A larger size can be typed into the field.
const sliderSizeMax = 32;

export function BrushPanel({ editor }: Workspace) {
  const size = editor.choices.brushSize.value;
  return (
    <Panel title="Brush">
      <div class="panel-form stack">
        <fieldset class="segments" aria-label="Brush kind">
          {kinds.map(({ kind, label, help }) => (
            <button
              key={kind}
              type="button"
              title={help}
              aria-pressed={editor.choices.brushPlace.value === kind}
              disabled={
                kind === "corner" &&
                (!!editor.choices.cellTerrain.value || !editor.choices.takesTerrain.value)
              }
              onClick={() => (editor.choices.brushKind.value = kind)}
            >
              {label}
            </button>
          ))}
        </fieldset>
        <fieldset class="segments" aria-label="Brush shape">
          {shapes.map(({ shape, label, icon }) => (
            <IconButton
              key={shape}
              icon={icon}
              label={label}
              pressed={editor.choices.brushShape.value === shape}
              onClick={() => (editor.choices.brushShape.value = shape)}
            />
          ))}
        </fieldset>
        <div class="brush-size">
          <span class="muted">Size</span>
          <input
            type="range"
            aria-label="Brush size slider"
            min={1}
            max={sliderSizeMax}
            value={size}
            onInput={(event) => editor.choices.setBrushSize(event.currentTarget.valueAsNumber)}
          />
          <LiveInput
            label="Brush size"
            value={size}
            onCommit={(text) => editor.choices.setBrushSize(Number(text))}
          />
        </div>
      </div>
    </Panel>
  );
}
