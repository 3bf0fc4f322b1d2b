import { Object_Shape } from "@cotile/sdk/messages";
import { Circle, MapPin, Pentagon, Square, Type, Waypoints } from "lucide-preact";
import { IconButton } from "../../controls/buttons";
import type { Workspace } from "../../shell/workspace";
import { Panel } from "../panel";

const shapes = [
  { shape: Object_Shape.RECTANGLE, label: "Place a rectangle", icon: Square },
  { shape: Object_Shape.ELLIPSE, label: "Place an ellipse", icon: Circle },
  { shape: Object_Shape.POINT, label: "Place a point", icon: MapPin },
  { shape: Object_Shape.POLYGON, label: "Draw a polygon", icon: Pentagon },
  { shape: Object_Shape.POLYLINE, label: "Draw a polyline", icon: Waypoints },
  { shape: Object_Shape.TEXT, label: "Place a text", icon: Type },
];

export function ShapePanel({ editor }: Workspace) {
  const placing = editor.tool.value === "place";
  return (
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
  );
}
