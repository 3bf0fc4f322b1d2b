import {
  Dices,
  FlipHorizontal2,
  FlipVertical2,
  Plus,
  RotateCw,
  SlidersHorizontal,
  TreePine,
} from "lucide-preact";
import { pickArt } from "../../art/opening";
import { IconButton } from "../../controls/buttons";
import { CommandButton } from "../../controls/command_button";
import { ControlledSelect } from "../../controls/fields";
import { Menu } from "../../controls/menu";
import { EntryMenuItems } from "../../library/entry_menu";
import type { PanelProps } from "../../shell/workspace";
import { Panel } from "../panel";
import { TilePalette } from "./tile_palette";

export function TilePanel(props: PanelProps) {
  const { session, editor, outline } = props;
  const tileset = editor.choices.tileset.value;
  const add = <IconButton icon={Plus} label="Add tileset" onClick={() => pickArt(props, "tileset")} />;
  if (!tileset) return <Panel title="Tiles" actions={add} />;

  const actions = (
    <>
      <Menu label={`Actions for ${tileset.name}`}>
        <EntryMenuItems {...props} entry={tileset} />
      </Menu>
      {add}
    </>
  );
  const inspect = () => (editor.subject.value = { kind: "tileset", id: tileset.id });
  return (
    <Panel title="Tiles" actions={actions}>
      <div class="panel-form stack">
        {outline.tilesets.length > 1 && (
          <ControlledSelect
            label="Tileset"
            value={tileset.id}
            options={outline.tilesets.map(({ id, name }) => [id, name] as const)}
            onChange={(id) => editor.chooseTileset(id)}
          />
        )}
        <div class="selection-actions">
          <CommandButton editor={editor} id="flipStampX" icon={FlipVertical2} />
          <CommandButton editor={editor} id="flipStampY" icon={FlipHorizontal2} />
          <CommandButton editor={editor} id="turnStamp" icon={RotateCw} />
          <CommandButton editor={editor} id="random" icon={Dices} />
          <CommandButton editor={editor} id="placeTile" icon={TreePine} />
          <IconButton
            icon={SlidersHorizontal}
            label="Collision, animation and properties"
            onClick={inspect}
          />
        </div>
        <TilePalette key={tileset.id} session={session} editor={editor} tileset={tileset} />
      </div>
    </Panel>
  );
}
