import { reference } from "@cotile/sdk";
import { areaOf, type Rect, type Size } from "@cotile/sdk/geometry";
import { type Sheet, Sheet_Kind, SheetSource_Layout, type Terrain } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { MapQueries } from "../../engine/map_queries";
import { Button } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { Checkbox, ControlledSelect, NumberField, SelectField, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { Problem } from "../controls/problem";
import { submitAndWait, type Workspace, whenListed } from "../shell/workspace";
import { counted, dimensions } from "../words";
import type { Png } from "./png_file";
import { SheetChoices } from "./sheet_choices";
import { SheetImage } from "./sheet_image";
import { MarkupEditor, markupKinds } from "./sheet_markup";
import { SheetPixels } from "./sheet_pixels";
import { CornerCases, ScenePreview } from "./sheet_preview";
import { blockOf, convincingAgreement, layouts, type Reading } from "./sheet_reading";
import { SpriteDialog } from "./sprite_dialog";
import { GridDialog } from "./tileset_dialogs";

interface Props extends Workspace {
  png: Png;
  replacing?: Terrain | undefined;
}

interface PartProps {
  map: MapQueries;
  image: ImageBitmap;
  choices: SheetChoices;
  reading: Reading;
}

const int32Max = 2 ** 31 - 1;
const shownImage = { width: 420, height: 200 };

export function SheetDialog(props: Props) {
  const { session, editor, png } = props;
  const { terrains = [], tile: mapTile = png.image } = session.outline.value ?? {};
  const replacedId = useSignal(props.replacing?.id);
  const name = useSignal(freeName(png.name, terrains));
  const asBackground = useSignal(false);
  const choices = useMemo(() => new SheetChoices(session.map, new SheetPixels(png.image), mapTile), [png]);
  const reading = choices.reading.value;
  if (!reading) return null;

  const isNew = replacedId.value === undefined;
  const layer = editor.choices.tileLayer.value;
  const offersBackground =
    isNew && !!layer && !!reading.sheet && hasOpaqueGround(reading.sheet, choices.pixels);

  const accept = async () => {
    const { id: image } = await session.api.uploadImage(png.file);
    const source = { ...reading.cut, image, frameMs: choices.frameMs.value };
    const sheet = await session.api.bakeSheet({ source, mapTile });
    const id = replacedId.value;
    if (id !== undefined) {
      return submitAndWait(session, { case: "changeTerrain", value: { terrain: reference({ id }), sheet } });
    }
    const background = offersBackground && asBackground.value;
    const value = { name: name.value.trim(), sheet, background, layer: reference(layer) };
    await submitAndWait(session, { case: "addTerrain", value });
    whenListed(session, "terrains", value.name, (id) => editor.chooseTerrain(id));
  };

  const other = { ...props, replacing: undefined };
  const parts = { map: session.map, image: png.image, choices, reading };
  return (
    <Dialog
      title="Terrain sheet"
      wide
      action={{ label: isNew ? "Add terrain" : "Replace art", disabled: !reading.sheet, run: accept }}
    >
      <div class="art-form">
        <div class="stack">
          <SelectField
            label="Use as"
            value={replacedId}
            options={[
              [undefined, "A new terrain"],
              ...terrains.map(({ id, name }) => [id, `New art for ${name}`] as const),
            ]}
          />
          {isNew && <TextField label="Name" value={name} />}
          <CutFields {...parts} />
          {offersBackground && (
            <Checkbox
              label={`Background of ${layer.name}`}
              checked={asBackground.value}
              onChange={(to) => (asBackground.value = to)}
            />
          )}
          <p class="muted">{summary(png, reading)}</p>
          <Button label="Use as a sprite instead" onClick={() => openDialog(<SpriteDialog {...other} />)} />
          <Button label="Use as a tileset instead" onClick={() => openDialog(<GridDialog {...other} />)} />
        </div>
        <Previews {...parts} />
      </div>
    </Dialog>
  );
}

/** Only a corner sheet can have a tile of nothing but ground. */
function hasOpaqueGround(sheet: Sheet, pixels: SheetPixels): boolean {
  const ground = sheet.tiles.find(({ mask }) => mask === 0);
  return sheet.kind === Sheet_Kind.CORNER && !!ground && pixels.isOpaque(sheet, ground);
}

function summary({ image }: Png, { sheet, cut: { variants = 1 } }: Reading): string {
  const size = `${dimensions(image)} pixels`;
  if (!sheet) return size;
  const repeats = variants > 1 ? `, ${counted(variants, "variant")} of each` : "";
  return `${size}, in tiles of ${dimensions(sheet.tile)}${repeats}`;
}

function CutFields({ choices, reading: { cut } }: PartProps) {
  const isMarkingUp = choices.isMarkingUp.value;
  const options = layouts.map(
    ([layout, text]) => [layout, layout === choices.suggested.value ? `${text} (suggested)` : text] as const,
  );
  return (
    <>
      <ControlledSelect
        label="Layout"
        value={cut.layout}
        options={[...options, [SheetSource_Layout.LISTED, "Mark it up by hand"]]}
        onChange={(layout) => (choices.layout.value = layout)}
      />
      {isMarkingUp && <SelectField label="Marks" value={choices.markupKind} options={markupKinds} />}
      <div class="columns">
        <NumberField label="Tile width" value={choices.tileWidth} min={1} max={int32Max} whenEmpty="Auto" />
        <NumberField label="Margin" value={choices.margin} min={0} max={int32Max} />
        <NumberField label="Spacing" value={choices.spacing} min={0} max={int32Max} />
      </div>
      {!isMarkingUp && (
        <>
          <div class="columns">
            <NumberField
              label="Column"
              value={choices.column}
              min={0}
              max={int32Max}
              whenEmpty={`${cut.at?.x ?? 0}`}
            />
            <NumberField
              label="Row"
              value={choices.row}
              min={0}
              max={int32Max}
              whenEmpty={`${cut.at?.y ?? 0}`}
            />
            <NumberField label="Variants" value={choices.variants} min={1} max={int32Max} whenEmpty="Auto" />
          </div>
          <div class="columns">
            <NumberField label="Frames" value={choices.frames} min={1} max={int32Max} />
            <NumberField
              label="Frame in ms"
              value={choices.frameMs}
              min={1}
              max={int32Max}
              whenEmpty="Auto"
            />
          </div>
        </>
      )}
    </>
  );
}

function Previews(props: PartProps) {
  const { map, image, choices, reading } = props;
  const { sheet, misfit, agreement } = reading;
  const isMarkingUp = choices.isMarkingUp.value;
  const isDoubtful = agreement < convincingAgreement;
  const isAllOfImage = !!sheet && !isDoubtful && areaOf(blockOf(sheet)) === areaOf(image);
  return (
    <div class="stack">
      {isMarkingUp ? (
        <MarkupEditor image={image} markup={choices.markup.value} />
      ) : (
        !isAllOfImage && <BlockPicker {...props} />
      )}
      <Problem of={misfit} />
      {sheet && isDoubtful && (
        <p class="caution" role="alert">
          The tiles' borders do not look as this layout expects. If the sample does not join up, click the
          block that you want, give the margin and spacing, or mark the image up by hand.
        </p>
      )}
      {sheet && <ScenePreview map={map} image={image} sheet={sheet} label="The tiles joined" />}
      {!isMarkingUp && <LayoutGallery {...props} />}
      {!isMarkingUp && sheet?.kind === Sheet_Kind.CORNER && <CornerCases image={image} sheet={sheet} />}
    </div>
  );
}

function BlockPicker({ image, choices, reading: { sheet } }: PartProps) {
  const fitted = Math.min(shownImage.width / image.width, shownImage.height / image.height);
  return (
    <SheetImage
      image={image}
      label="The image. Click a block to use it."
      zoom={Math.max(fitted, Math.min(1, shownImage.width / image.width))}
      onPress={(pixel) => (choices.pointed.value = pixel)}
    >
      {sheet && <BlockFrame block={blockOf(sheet)} image={image} />}
    </SheetImage>
  );
}

function BlockFrame({ block, image }: { block: Rect; image: Size }) {
  const pathOf = ({ x, y, width, height }: Rect) => `M${x} ${y}h${width}v${height}h${-width}z`;
  return (
    <>
      <path
        class="rest"
        d={pathOf({ x: 0, y: 0, width: image.width, height: image.height }) + pathOf(block)}
      />
      <path class="block" d={pathOf(block)} />
    </>
  );
}

/** The sample in each layout that fits the image, the best first. */
function LayoutGallery({ map, image, choices, reading }: PartProps) {
  return (
    <ul class="layout-gallery" aria-label="Fitting arrangements">
      {choices.readings.value.map(
        ({ cut: { layout }, sheet }) =>
          sheet && (
            <li key={layout}>
              <button
                type="button"
                aria-pressed={layout === reading.cut.layout}
                onClick={() => (choices.layout.value = layout)}
              >
                <ScenePreview map={map} image={image} sheet={sheet} />
                <span class="truncate">{layouts.find(([other]) => other === layout)?.[1]}</span>
              </button>
            </li>
          ),
      )}
    </ul>
  );
}
