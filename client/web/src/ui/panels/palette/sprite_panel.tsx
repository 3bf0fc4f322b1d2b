import { Plus } from "lucide-preact";
import { pickArt } from "../../art/opening";
import { IconButton } from "../../controls/buttons";
import { Swatch } from "../../controls/picture";
import type { PanelProps } from "../../shell/workspace";
import { Panel } from "../panel";
import { ArtButton, swatchPixels } from "./art_button";

export function SpritePanel(props: PanelProps) {
  const { session, editor, outline } = props;
  const isChosen = (id: number) =>
    editor.tool.value === "scatter"
      ? !!editor.choices.scatter.find("sprite", id)
      : editor.tool.value === "place" && editor.choices.sprite.value?.id === id;
  const add = () => pickArt(props, "sprite");
  return (
    <Panel title="Sprites" actions={<IconButton icon={Plus} label="Add sprite" onClick={add} />}>
      <div class="sprite-grid">
        {outline.sprites.map((sprite) => (
          <ArtButton
            key={sprite.id}
            name={sprite.name}
            isChosen={isChosen(sprite.id)}
            onClick={() => editor.chooseSprite(sprite.id)}
          >
            <Swatch session={session} art={sprite} side={swatchPixels} />
          </ArtButton>
        ))}
      </div>
    </Panel>
  );
}
