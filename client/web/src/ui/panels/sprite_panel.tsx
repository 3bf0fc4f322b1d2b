import { Object_Shape } from "@cotile/sdk/messages";
import { Circle, MapPin, Pentagon, Plus, Square, Type, Waypoints } from "lucide-preact";
import { pickArt } from "../art/opening";
import { IconButton } from "../controls/buttons";
import { Swatch } from "../controls/picture";
import type { PanelProps } from "../shell/workspace";
import { Panel } from "./panel";

const swatchPixels = 88;

const shapes = [
  { shape: Object_Shape.RECTANGLE, label: "Place a rectangle", icon: Square },
  { shape: Object_Shape.ELLIPSE, label: "Place an ellipse", icon: Circle },
  { shape: Object_Shape.POINT, label: "Place a point", icon: MapPin },
  { shape: Object_Shape.POLYGON, label: "Draw a polygon", icon: Pentagon },
  { shape: Object_Shape.POLYLINE, label: "Draw a polyline", icon: Waypoints },
  { shape: Object_Shape.TEXT, label: "Place a text", icon: Type },
];

export function SpritePanel(props: PanelProps) {
  const { session, editor, outline } = props;
  const placing = editor.tool.value === "place";
  const add = () => pickArt(props, "sprite");
  return (
    <>
      <Panel title="Shapes">
        <div class="selection-actions">
          {shapes.map(({ shape, label, icon }) => (
            <IconButton
              key={shape}
              icon={icon}
              label={label}
              pressed={placing && editor.choices.shape.value === shape}
              onClick={() => editor.chooseShape(shape)}
            />
          ))}
        </div>
      </Panel>
      <Panel title="Sprites" actions={<IconButton icon={Plus} label="Add sprite" onClick={add} />}>
        <div class="sprite-grid">
          {outline.sprites.map((sprite) => (
            <button
              key={sprite.id}
              type="button"
              class="sprite"
              title={sprite.name}
              aria-pressed={placing && editor.choices.sprite.value?.id === sprite.id}
              onClick={() => editor.chooseSprite(sprite.id)}
            >
              <Swatch session={session} art={sprite} side={swatchPixels} />
              <span class="truncate">{sprite.name}</span>
            </button>
          ))}
        </div>
      </Panel>
    </>
  );
}
