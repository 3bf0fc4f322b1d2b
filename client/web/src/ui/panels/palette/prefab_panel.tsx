import { PrefabSwatch } from "../../library/prefabs";
import type { PanelProps } from "../../shell/workspace";
import { Panel } from "../panel";
import { ArtButton, swatchPixels } from "./art_button";

export function PrefabPanel({ session, editor: { clipboard }, outline }: PanelProps) {
  if (outline.prefabs.length === 0) return null;
  return (
    <Panel title="Prefabs">
      <div class="sprite-grid">
        {outline.prefabs.map((prefab) => (
          <ArtButton
            key={prefab.id}
            name={prefab.name}
            isChosen={clipboard.pasting.value?.prefab?.id === prefab.id}
            onClick={() => clipboard.takePrefab(prefab)}
          >
            <PrefabSwatch session={session} prefab={prefab} side={swatchPixels} />
          </ArtButton>
        ))}
      </div>
    </Panel>
  );
}
