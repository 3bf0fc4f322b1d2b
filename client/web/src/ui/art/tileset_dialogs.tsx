// A dialog for each of the three sources of a tileset.

import type { MessageInitShape } from "@bufbuild/protobuf";
import { reference } from "@cotile/sdk";
import type { Size } from "@cotile/sdk/geometry";
import type { AddTilesetSchema, Tileset, TilesetSource } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { collectionWith } from "../../editing/collections";
import { contextOf } from "../../render/canvas";
import { colours } from "../../render/painter";
import { Dialog } from "../controls/dialog";
import { NumberField, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { Picture, Swatch } from "../controls/picture";
import { Warnings } from "../controls/problem";
import { submitAndWait, type Workspace, whenListed } from "../shell/workspace";
import { counted, dimensions } from "../words";
import type { Png } from "./png_file";

type Art = MessageInitShape<typeof AddTilesetSchema>["art"];

interface Props extends Workspace {
  replacing?: Tileset | undefined;
}

interface FrameProps extends Props {
  name: string;
  art: () => Promise<Art>;
  preview: ComponentChildren;
  children: ComponentChildren;
}

const previewPixels = 880;

function TilesetDialog({ session, editor, replacing, art, preview, children, ...props }: FrameProps) {
  const name = useSignal(freeName(props.name, session.outline.value?.tilesets ?? []));

  async function run() {
    if (replacing)
      return submitAndWait(session, {
        case: "changeTileset",
        value: { tileset: reference(replacing), art: await art() },
      });
    const value = { name: name.value.trim(), art: await art() };
    await submitAndWait(session, { case: "addTileset", value });
    whenListed(session, "tilesets", value.name, (id) => editor.chooseTileset(id));
  }

  return (
    <Dialog
      title={replacing ? `New art for ${replacing.name}` : "New tileset"}
      wide
      action={{ label: replacing ? "Change tileset" : "Add tileset", run }}
    >
      <div class="art-form">
        <div class="stack">
          {!replacing && <TextField label="Name" value={name} />}
          {children}
        </div>
        {preview}
      </div>
    </Dialog>
  );
}

export function GridDialog({ png, ...props }: Props & { png: Png }) {
  const { session, replacing } = props;
  const usual = replacing?.tile ?? session.outline.value?.tile;
  const width = useSignal(usual?.width ?? 1);
  const height = useSignal(usual?.height ?? 1);
  const margin = useSignal(replacing?.margin ?? 0);
  const spacing = useSignal(replacing?.spacing ?? 0);
  const grid = {
    tile: { width: width.value, height: height.value },
    margin: margin.value,
    spacing: spacing.value,
  };

  const startsWithin = (length: number, side: number) => {
    const count = Math.floor((length - grid.margin + grid.spacing) / (side + grid.spacing));
    return Array.from(
      { length: Math.max(count, 0) },
      (_, index) => grid.margin + index * (side + grid.spacing),
    );
  };
  const lefts = startsWithin(png.image.width, grid.tile.width);
  const tops = startsWithin(png.image.height, grid.tile.height);

  const art = async (): Promise<Art> => ({
    case: "grid",
    value: { ...grid, image: (await session.api.uploadImage(png.file)).id },
  });
  return (
    <TilesetDialog
      {...props}
      name={png.name}
      art={art}
      preview={<GridPreview image={png.image} tile={grid.tile} lefts={lefts} tops={tops} />}
    >
      <div class="columns">
        <NumberField label="Tile width" value={width} min={1} />
        <NumberField label="Tile height" value={height} min={1} />
      </div>
      <div class="columns">
        <NumberField label="Margin" value={margin} min={0} />
        <NumberField label="Spacing" value={spacing} min={0} />
      </div>
      <p class="muted">
        {dimensions(png.image)} pixels, which hold {dimensions({ width: lefts.length, height: tops.length })}{" "}
        tiles.
        {replacing && " Placed tiles keep their column and row."}
      </p>
    </TilesetDialog>
  );
}

function GridPreview({
  image,
  tile,
  lefts,
  tops,
}: {
  image: ImageBitmap;
  tile: Size;
  lefts: number[];
  tops: number[];
}) {
  const scale = previewPixels / Math.max(image.width, image.height);
  const size = { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) };

  function draw(canvas: HTMLCanvasElement) {
    const context = contextOf(canvas);
    context.imageSmoothingEnabled = scale < 1;
    context.scale(scale, scale);
    context.drawImage(image, 0, 0);
    context.strokeStyle = colours.selection;
    context.lineWidth = 2 / scale;
    const [left = 0, top = 0] = [lefts[0], tops[0]];
    const width = (lefts.at(-1) ?? -tile.width) + tile.width - left;
    const height = (tops.at(-1) ?? -tile.height) + tile.height - top;
    for (const x of lefts) context.strokeRect(x, top, tile.width, height);
    for (const y of tops) context.strokeRect(left, y, width, tile.height);
  }

  return <Picture class="art-preview tile-grid" label="The image, cut into tiles" size={size} draw={draw} />;
}

export function TilesetFileDialog({ source, ...props }: Props & { source: TilesetSource }) {
  const { tileset, terrains, warnings } = source;
  if (!tileset) return null;
  const preview = (
    <Swatch session={props.session} art={tileset} side={previewPixels} class="art-preview whole-image" />
  );
  return (
    <TilesetDialog
      {...props}
      name={tileset.name}
      art={async () => ({ case: "source", value: source })}
      preview={preview}
    >
      <p class="muted">
        {counted(tileset.pictures.length || tileset.count, "tile")} of {dimensions(tileset.tile)} pixels
        {terrains.length > 0 && `, and ${counted(terrains.length, "terrain")} to paint with`}.
      </p>
      <Warnings warnings={warnings} />
    </TilesetDialog>
  );
}

/** Each image is one tile. They come after those that the tileset already has. */
export function CollectionDialog({
  pngs,
  extending,
  ...props
}: Workspace & { pngs: Png[]; extending?: Tileset }) {
  const { session } = props;

  async function art(): Promise<Art> {
    const added = [];
    for (const { file } of pngs) added.push({ image: (await session.api.uploadImage(file)).id });
    return { case: "source", value: collectionWith(session, extending?.id, added) };
  }

  const preview = (
    <div class="sprite-grid collection">
      {pngs.map(({ file, image }) => (
        <Picture
          key={file}
          label={file.name}
          class="art-preview"
          size={image}
          draw={(canvas) => contextOf(canvas).drawImage(image, 0, 0)}
        />
      ))}
    </div>
  );
  return (
    <TilesetDialog {...props} replacing={extending} name="collection" art={art} preview={preview}>
      <p class="muted">
        {counted(pngs.length, "image")}, each a tile of its own
        {extending && ", added after those that it has"}.
      </p>
    </TilesetDialog>
  );
}
