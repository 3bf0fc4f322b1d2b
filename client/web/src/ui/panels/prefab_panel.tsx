import { PrefabSwatch } from "../library/prefabs";
import type { PanelProps } from "../shell/workspace";
import { Panel } from "./panel";

const swatchPixels = 88;

export function PrefabPanel({ session, editor: { clipboard }, outline }: PanelProps) {
  if (outline.prefabs.length === 0) return null;
  return (
    <Panel title="Prefabs">
      <div class="sprite-grid">
        {outline.prefabs.map((prefab) => (
          <button
            key={prefab.id}
            type="button"
            class="sprite"
            title={prefab.name}
            aria-pressed={clipboard.pasting.value?.prefab?.id === prefab.id}
            onClick={() => clipboard.takePrefab(prefab)}
          >
            <PrefabSwatch session={session} prefab={prefab} side={swatchPixels} />
            <span class="truncate">{prefab.name}</span>
          </button>
        ))}
      </div>
    </Panel>
  );
}
