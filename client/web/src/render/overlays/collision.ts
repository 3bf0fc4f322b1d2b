import { areaOf, centreOf, enclosing, grown, moved, sameRect } from "@cotile/sdk/geometry";
import type { Tileset } from "@cotile/sdk/messages";
import { computed } from "@preact/signals";
import type { Draw } from "../../engine/draws";
import type { MapSession } from "../../engine/session";
import type { Camera } from "../camera";
import { colours, type Painter } from "../painter";
import { outlineOf, placementOf, transformed } from "./shapes";

/** With more cells in view, the shapes would be too small to tell apart. */
const cellsMax = 10_000;
const pointRadiusPixels = 2;

/** The collision shapes of the tiles in view. They are gathered only when the view or the map changes. */
export class CollisionShapes {
  constructor(
    private readonly session: MapSession,
    private readonly camera: Camera,
  ) {}

  private readonly byTile = computed(() => new Map(this.session.outline.value?.tilesets.flatMap(shapesOf)));

  /** In map pixels from the top left of the view. */
  private readonly inView = computed(() => {
    const { map, replica, outline } = this.session;
    replica.version.value; // Reading it subscribes to it.
    const view = this.camera.view.value;
    const path = new Path2D();
    if (areaOf(map.cellsTouching(view)) > cellsMax) return path;

    // With this margin, the tiles that the draw list cuts short are out of sight.
    const sides = outline.value?.tilesets.flatMap(({ tile }) => [tile?.width ?? 0, tile?.height ?? 0]) ?? [];
    const viewport = enclosing(grown(view, Math.max(0, ...sides)));
    for (const draw of map.drawList(viewport)) {
      const shapes = this.byTile.value.get(draw.tile);
      if (!shapes || !sameRect(draw.source, draw.whole)) continue;
      const target = moved(draw.target, viewport.x - view.x, viewport.y - view.y);
      path.addPath(shapes, matrixOf({ ...draw, target }));
    }
    return path;
  });

  draw(painter: Painter) {
    const onScreen = transformed(this.inView.value, new DOMMatrix().scale(this.camera.zoom.value));
    painter.outline(onScreen, colours.collision, `${colours.collision}33`);
  }
}

function shapesOf({ first, tiles }: Tileset): [tile: number, shapes: Path2D][] {
  return tiles.map(({ index, collision }) => {
    const path = new Path2D();
    for (const shape of collision)
      path.addPath(new Path2D(outlineOf(shape, pointRadiusPixels)), placementOf(shape));
    return [first + index, path];
  });
}

/** From the tile's own pixels to its target. */
function matrixOf({ source, target, rotation, flipX, flipY }: Draw): DOMMatrix {
  const centre = centreOf(target);
  return new DOMMatrix()
    .translate(centre.x, centre.y)
    .rotate(rotation)
    .scale(flipX ? -1 : 1, flipY ? -1 : 1)
    .scale(target.width / source.width, target.height / source.height)
    .translate(-source.width / 2, -source.height / 2);
}
