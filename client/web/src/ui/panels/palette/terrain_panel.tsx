import { reference } from "@cotile/sdk";
import type { Terrain } from "@cotile/sdk/messages";
import { Plus } from "lucide-preact";
import { pickArt } from "../../art/opening";
import { IconButton } from "../../controls/buttons";
import { Swatch } from "../../controls/picture";
import { EntryMenuItems } from "../../library/entry_menu";
import { type PanelProps, submitAndWait } from "../../shell/workspace";
import { Panel } from "../panel";
import { StackList } from "../stack_list";

const swatchPixels = 44;

export function TerrainPanel(props: PanelProps) {
  const { session, editor, outline } = props;

  const change = (terrain: Terrain, fields: { name?: string; position?: number }) =>
    ({ case: "changeTerrain", value: { terrain: reference(terrain), ...fields } }) as const;

  return (
    <Panel
      title="Terrains"
      actions={<IconButton icon={Plus} label="Add terrain" onClick={() => pickArt(props, "terrain")} />}
    >
      <StackList
        noun="terrain"
        items={outline.terrains}
        chosen={editor.choices.terrain.value}
        picture={(terrain) => <Swatch session={session} art={terrain} side={swatchPixels} />}
        menuItems={(terrain) => <EntryMenuItems {...props} entry={terrain} />}
        onChoose={({ id }) => editor.chooseTerrain(id)}
        onMove={(terrain, position) => session.submit({ action: change(terrain, { position }) })}
        onRename={(terrain, name) => submitAndWait(session, change(terrain, { name }))}
      />
    </Panel>
  );
}
