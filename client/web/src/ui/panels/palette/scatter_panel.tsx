import { clamp } from "@cotile/sdk/geometry";
import { X } from "lucide-preact";
import { useCallback } from "preact/hooks";
import type { ScatterItem } from "../../../editing/scatter_choices";
import { drawImagePart } from "../../../render/swatches";
import { IconButton } from "../../controls/buttons";
import { Checkbox } from "../../controls/fields";
import { LiveInput, LiveNumber } from "../../controls/live_input";
import { Picture } from "../../controls/picture";
import type { PanelProps } from "../../shell/workspace";
import { Panel } from "../panel";

const swatchSize = { width: 44, height: 44 };
const spacingMax = 512;

export function ScatterPanel(props: PanelProps) {
  const { editor, outline } = props;
  const { scatter } = editor.choices;
  return (
    <Panel title="Scatter" reveal>
      <ul class="scatter-items" aria-label="What to scatter">
        {scatter.items.value.map((item) => (
          <ItemRow key={`${item.kind} ${item.id}`} {...props} item={item} />
        ))}
      </ul>
      <div class="panel-form stack">
        <p class="muted">Click sprites or tiles below to add them. A larger weight makes one commoner.</p>
        <div class="measures">
          <LiveNumber
            label="Size"
            value={scatter.brushSize.value}
            onCommit={(to) => scatter.setBrushSize(to)}
          />
          <LiveNumber
            label="Density %"
            value={scatter.density.value * 100}
            onCommit={(to) => (scatter.density.value = clamp(to, 0.01, 100) / 100)}
          />
          <LiveNumber
            label="Spacing"
            value={scatter.spacing.value}
            onCommit={(to) => (scatter.spacing.value = clamp(to, 0, spacingMax))}
          />
        </div>
        <Checkbox
          label="Flip at random"
          checked={scatter.flips.value}
          onChange={(to) => (scatter.flips.value = to)}
        />
        {scatter.hasOnlyTiles.value && (
          <Checkbox
            label="Place tiles as objects"
            checked={scatter.tilesAsObjects.value}
            onChange={(to) => (scatter.tilesAsObjects.value = to)}
          />
        )}
        <fieldset class="scatter-terrains">
          <legend class="muted">Only on</legend>
          {outline.terrains.map(({ id, name }) => (
            <Checkbox
              key={id}
              label={name}
              checked={scatter.terrains.value.includes(id)}
              onChange={() => scatter.toggleTerrain(id)}
            />
          ))}
        </fieldset>
      </div>
    </Panel>
  );
}

function ItemRow({ session, editor, outline, item }: PanelProps & { item: ScatterItem }) {
  const { scatter } = editor.choices;
  const sprite = item.kind === "sprite" ? outline.sprites.find(({ id }) => id === item.id) : undefined;
  const name = sprite?.name ?? `Tile ${item.id}`;
  const draw = useCallback(
    (canvas: HTMLCanvasElement) => drawImagePart(canvas, session, sprite ?? session.map.tilePicture(item.id)),
    [session, sprite, item.id],
  );
  return (
    <li class="cluster">
      <Picture size={swatchSize} draw={draw} />
      <span class="truncate spacer">{name}</span>
      <LiveInput
        label={`Weight of ${name}`}
        value={item.weight}
        onCommit={(text) => scatter.setWeight(item, Number(text))}
      />
      <IconButton icon={X} label={`Remove ${name}`} onClick={() => scatter.remove(item)} />
    </li>
  );
}
