import { create } from "@bufbuild/protobuf";
import { clampedTo, minus, type Point, plus, rectSpanning, rounded } from "@cotile/sdk/geometry";
import { type MapObject, Object_Shape, ObjectSchema, VertexSchema } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { Circle, Maximize, MousePointer2, Pentagon, Square, Trash2 } from "lucide-preact";
import { useCallback, useRef } from "preact/hooks";
import { arrows } from "../../editor/keys";
import type { ImagePart } from "../../engine/draws";
import type { MapSession } from "../../engine/session";
import { loadImage } from "../../render/art";
import { contextOf, copy } from "../../render/canvas";
import { outlineOf, placementOf } from "../../render/overlays/shapes";
import { IconButton } from "../controls/buttons";
import { Picture } from "../controls/picture";

interface Props {
  session: MapSession;
  picture: ImagePart;
  shapes: MapObject[] | undefined;
  onChange: (shapes: MapObject[]) => Promise<unknown>;
}

/** What a drag has made of a shape, for each place of the pointer. */
type Dragging = (pixel: Point) => MapObject;

const tools = [
  { shape: undefined, label: "Move a collision shape", icon: MousePointer2 },
  { shape: Object_Shape.RECTANGLE, label: "Draw a collision rectangle", icon: Square },
  { shape: Object_Shape.ELLIPSE, label: "Draw a collision ellipse", icon: Circle },
  {
    shape: Object_Shape.POLYGON,
    label: "Draw a collision polygon, ending on its first point",
    icon: Pentagon,
  },
];

const handleShare = 1 / 40;

/** One tile, enlarged, with its collision shapes drawn over it. All points snap to its pixels. */
export function CollisionEditor({ session, picture: { image, source }, shapes = [], onChange }: Props) {
  const tool = useSignal<Object_Shape | undefined>(undefined);
  const chosenId = useSignal<bigint | undefined>(undefined);
  /** The chosen shape while it is being drawn or changed, and until the server has answered. */
  const draft = useSignal<MapObject | undefined>(undefined);
  const dragging = useRef<Dragging | undefined>(undefined);
  const svg = useRef<SVGSVGElement>(null);

  const { x, y, width, height } = source;
  const box = { x: 0, y: 0, width, height };
  const handleRadius = Math.max(width, height) * handleShare;
  const chosen = shapes.find((shape) => shape.id === chosenId.value);
  const shapesWith = (shape: MapObject) =>
    chosen ? shapes.with(shapes.indexOf(chosen), shape) : [...shapes, shape];
  const shown = draft.value ? shapesWith(draft.value) : shapes;
  const id = BigInt(Math.max(0, ...shapes.map((shape) => Number(shape.id))) + 1);

  const drawTile = useCallback(
    async (canvas: HTMLCanvasElement) => {
      const bitmap = await loadImage(session.api, image);
      copy(contextOf(canvas), bitmap, { x, y, width, height }, { x: 0, y: 0, width, height });
    },
    [session, image, x, y, width, height],
  );

  function pixelOf({ clientX, clientY }: PointerEvent): Point {
    const toTile = svg.current?.getScreenCTM()?.inverse();
    return clampedTo(box, rounded(new DOMPoint(clientX, clientY).matrixTransform(toTile)));
  }

  function startDrag(event: PointerEvent, shapeId: bigint, drag: Dragging) {
    svg.current?.setPointerCapture(event.pointerId);
    chosenId.value = shapeId;
    dragging.current = drag;
  }

  async function commit(shape: MapObject) {
    tool.value = undefined;
    await onChange(shapesWith(shape));
    if (draft.value === shape) draft.value = undefined;
  }

  function addPoint(pixel: Point) {
    const polygon = draft.value ?? create(ObjectSchema, { id, shape: Object_Shape.POLYGON, ...pixel });
    const point = create(VertexSchema, minus(pixel, polygon));
    chosenId.value = polygon.id;
    const isNear = (other: Point) => Math.hypot(other.x - point.x, other.y - point.y) <= handleRadius * 1.5;
    if (!polygon.points.some(isNear)) draft.value = { ...polygon, points: [...polygon.points, point] };
    else if (polygon.points.length >= 3) void commit(polygon);
  }

  function press(event: PointerEvent) {
    const [shape, start] = [tool.value, pixelOf(event)];
    if (shape === Object_Shape.POLYGON) addPoint(start);
    else if (shape !== undefined)
      startDrag(event, id, (pixel) => create(ObjectSchema, { id, shape, ...rectSpanning(start, pixel) }));
  }

  function grab(event: PointerEvent, shape: MapObject) {
    const start = pixelOf(event);
    if (tool.value === undefined)
      startDrag(event, shape.id, (pixel) => ({ ...shape, ...plus(shape, minus(pixel, start)) }));
  }

  function nudge(event: KeyboardEvent, shape: MapObject) {
    const step = arrows[event.key];
    if (!step) return;
    event.preventDefault();
    void commit({ ...shape, ...plus(shape, step) });
  }

  function move(event: PointerEvent) {
    if (dragging.current) draft.value = dragging.current(pixelOf(event));
  }

  function release() {
    if (!dragging.current) return;
    dragging.current = undefined;
    const shape = draft.value;
    const isFlat =
      shape?.points.length === 0 && shape.shape !== Object_Shape.POINT && shape.width * shape.height === 0;
    if (shape && !isFlat) void commit(shape);
    else draft.value = undefined;
  }

  function chooseTool(shape: Object_Shape | undefined) {
    tool.value = shape;
    draft.value = undefined;
  }

  return (
    <>
      <div class="selection-actions">
        {tools.map(({ shape, label, icon }) => (
          <IconButton
            key={label}
            icon={icon}
            label={label}
            pressed={tool.value === shape}
            onClick={() => chooseTool(shape)}
          />
        ))}
        <IconButton
          icon={Maximize}
          label="Collide with the whole tile"
          onClick={() => onChange([create(ObjectSchema, { id, ...box })])}
        />
        <IconButton
          icon={Trash2}
          label="Remove the collision shape"
          disabled={!chosen}
          onClick={() => onChange(shapes.filter((shape) => shape !== chosen))}
        />
      </div>
      <div class="collision">
        <Picture class="art-preview" size={source} draw={drawTile} />
        <svg
          ref={svg}
          aria-label="Collision shapes"
          viewBox={`0 0 ${width} ${height}`}
          onPointerDown={press}
          onPointerMove={move}
          onPointerUp={release}
        >
          {shown.map((shape, index) => (
            <g
              key={shape.id}
              transform={placementOf(shape).toString()}
              class={shape.id === chosenId.value ? "chosen" : ""}
            >
              {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button element. */}
              <path
                d={outlineOf(shape, handleRadius)}
                onPointerDown={(event) => grab(event, shape)}
                role="button"
                aria-pressed={shape.id === chosenId.value}
                tabIndex={0}
                aria-label={`Shape ${index + 1}`}
                onFocus={() => (chosenId.value = shape.id)}
                onKeyDown={(event) => nudge(event, shape)}
              />
              {shape.id === chosenId.value &&
                handlesOf(shape).map((point, handle) => (
                  <circle
                    key={handle}
                    cx={point.x}
                    cy={point.y}
                    r={handleRadius}
                    onPointerDown={(event) =>
                      tool.value === undefined && startDrag(event, shape.id, reshaping(shape, handle))
                    }
                  />
                ))}
            </g>
          ))}
        </svg>
      </div>
    </>
  );
}

/** Its points, or else its bottom right. */
function handlesOf({ shape, points, width, height }: MapObject): Point[] {
  return points.length > 0 || shape === Object_Shape.POINT ? points : [{ x: width, y: height }];
}

function reshaping(shape: MapObject, handle: number): Dragging {
  return (pixel) => {
    const { x, y } = placementOf(shape).inverse().transformPoint(pixel);
    if (shape.points.length === 0) return { ...shape, width: Math.max(x, 1), height: Math.max(y, 1) };
    return { ...shape, points: shape.points.with(handle, create(VertexSchema, { x, y })) };
  };
}
