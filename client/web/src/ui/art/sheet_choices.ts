import type { Point, Size } from "@cotile/sdk/geometry";
import { Sheet_Kind, SheetSource_Layout } from "@cotile/sdk/messages";
import { computed, signal } from "@preact/signals";
import type { MapQueries } from "../../engine/map_queries";
import { type Mark, type Markup, markedCut } from "./sheet_markup";
import type { SheetPixels } from "./sheet_pixels";
import { convincingAgreement, type Reading, readingsOf } from "./sheet_reading";

/** What the artist has said about an image, and the sheet that follows from it. */
export class SheetChoices {
  readonly layout = signal<SheetSource_Layout | undefined>(undefined);
  readonly tileWidth = signal<number | undefined>(undefined);
  readonly margin = signal(0);
  readonly spacing = signal(0);
  readonly variants = signal<number | undefined>(undefined);
  readonly frames = signal(1);
  readonly frameMs = signal<number | undefined>(undefined);
  readonly column = signal<number | undefined>(undefined);
  readonly row = signal<number | undefined>(undefined);
  readonly pointed = signal<Point | undefined>(undefined);
  readonly markupKind = signal(Sheet_Kind.CORNER);

  constructor(
    private readonly map: MapQueries,
    readonly pixels: SheetPixels,
    private readonly mapTile: Size,
  ) {}

  private readonly tile = computed(() => {
    const width = this.tileWidth.value;
    return width
      ? { width, height: Math.round((width * this.mapTile.height) / this.mapTile.width) }
      : undefined;
  });

  readonly readings = computed(() => {
    const [x, y] = [this.column.value, this.row.value];
    return readingsOf(this.map, this.pixels, this.mapTile, {
      margin: this.margin.value,
      spacing: this.spacing.value,
      frames: this.frames.value,
      variants: this.variants.value,
      tile: this.tile.value,
      at: x === undefined && y === undefined ? undefined : { x: x ?? 0, y: y ?? 0 },
      pointed: this.pointed.value,
    });
  });

  readonly suggested = computed(() => {
    const [best] = this.readings.value;
    return best && best.agreement >= convincingAgreement ? best.cut.layout : undefined;
  });

  private readonly marksByGrid = new Map<string, Markup["marks"]>();

  /** Each grid and kind keeps marks of its own, so trying another one loses none. */
  readonly markup = computed<Markup>(() => {
    const grid = {
      kind: this.markupKind.value,
      tile: this.tile.value ?? { width: this.mapTile.width, height: this.mapTile.height },
      margin: this.margin.value,
      spacing: this.spacing.value,
    };
    const key = JSON.stringify(grid);
    const marks = this.marksByGrid.get(key) ?? signal<readonly Mark[]>([]);
    this.marksByGrid.set(key, marks);
    return { ...grid, shapes: this.map.sampleScene(grid.kind).shapes, marks };
  });

  readonly isMarkingUp = computed(() => this.layout.value === SheetSource_Layout.LISTED);

  readonly reading = computed<Reading | undefined>(() => {
    if (!this.isMarkingUp.value) {
      const readings = this.readings.value;
      return readings.find(({ cut }) => cut.layout === this.layout.value) ?? readings[0];
    }
    const cut = markedCut(this.markup.value);
    const isMarked = this.markup.value.marks.value.length > 0;
    const { sheet, misfit } = isMarked
      ? this.map.previewSheet(this.pixels.size, cut)
      : { sheet: undefined, misfit: "" };
    return { cut, sheet, misfit, agreement: 1 };
  });
}
