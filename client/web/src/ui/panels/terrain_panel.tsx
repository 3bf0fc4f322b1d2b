import { reference } from "@cotile/sdk";
import type { Terrain } from "@cotile/sdk/messages";
import { ImageUp, Plus } from "lucide-preact";
import { pickPng } from "../art/png_file";
import { SheetDialog } from "../art/sheet_dialog";
import { IconButton } from "../controls/buttons";
import { MenuItem } from "../controls/menu";
import { Swatch } from "../controls/picture";
import { type PanelProps, submitAndWait } from "../shell/workspace";
import { Panel } from "./panel";
import { StackList } from "./stack_list";

const swatchPixels = 44;

export function TerrainPanel(props: PanelProps) {
  const { session, editor, outline } = props;
  const pickSheet = (replacing?: Terrain) =>
    pickPng(session, (png) => <SheetDialog {...props} png={png} replacing={replacing} />);
  const change = (terrain: Terrain, fields: { name?: string; position?: number }) =>
    ({ case: "changeTerrain", value: { terrain: reference(terrain), ...fields } }) as const;

  return (
    <Panel
      title="Terrains"
      actions={<IconButton icon={Plus} label="Add terrain" onClick={() => pickSheet()} />}
    >
      <StackList
        noun="terrain"
        items={outline.terrains}
        chosen={editor.choices.terrain.value}
        picture={(terrain) => <Swatch session={session} art={terrain} side={swatchPixels} />}
        menuItems={(terrain) => (
          <MenuItem icon={ImageUp} label="Replace art" onClick={() => pickSheet(terrain)} />
        )}
        onChoose={({ id }) => editor.chooseTerrain(id)}
        onMove={(terrain, position) => session.submit({ action: change(terrain, { position }) })}
        onRename={(terrain, name) => submitAndWait(session, change(terrain, { name }))}
      />
    </Panel>
  );
}
