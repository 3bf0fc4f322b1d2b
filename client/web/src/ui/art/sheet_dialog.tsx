import { reference } from "@cotile/sdk";
import type { SheetSource_Layout, Terrain } from "@cotile/sdk/messages";
import { useComputed, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Button } from "../controls/buttons";
import { Dialog, openDialog } from "../controls/dialog";
import { ControlledSelect, NumberField, SelectField, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { Problem } from "../controls/problem";
import { submitAndWait, type Workspace, whenListed } from "../shell/workspace";
import { counted, dimensions } from "../words";
import type { Png } from "./png_file";
import { SheetPixels } from "./sheet_pixels";
import { SheetPreview } from "./sheet_preview";
import { convincingAgreement, layouts, type Reading, readingsOf } from "./sheet_reading";
import { ImagePreview, SpriteDialog } from "./sprite_dialog";
import { GridDialog } from "./tileset_dialogs";

interface Props extends Workspace {
  png: Png;
  replacing?: Terrain | undefined;
}

const int32Max = 2 ** 31 - 1;

export function SheetDialog(props: Props) {
  const { session, editor, png } = props;
  const terrains = session.outline.value?.terrains ?? [];
  const replacedId = useSignal(props.replacing?.id);
  const name = useSignal(freeName(png.name, terrains));
  const margin = useSignal(0);
  const spacing = useSignal(0);
  const variants = useSignal<number | undefined>(undefined);
  const chosenLayout = useSignal<SheetSource_Layout | undefined>(undefined);

  const pixels = useMemo(() => new SheetPixels(png.image), [png]);
  const readings = useComputed(() =>
    readingsOf(session.map, pixels, { margin: margin.value, spacing: spacing.value }, variants.value),
  ).value;
  const reading = readings.find(({ cut }) => cut.layout === chosenLayout.value) ?? readings[0];
  if (!reading) return null;
  const suggested = readings.find(({ agreement }) => agreement >= convincingAgreement)?.cut.layout;

  const accept = async () => {
    const sheet = { ...reading.cut, image: (await session.api.uploadImage(png.file)).id };
    const id = replacedId.value;
    if (id !== undefined) {
      return submitAndWait(session, { case: "changeTerrain", value: { terrain: reference({ id }), sheet } });
    }
    const value = { name: name.value.trim(), sheet };
    await submitAndWait(session, { case: "addTerrain", value });
    whenListed(session, "terrains", value.name, (id) => editor.chooseTerrain(id));
  };

  const other = { ...props, replacing: undefined };
  const isNew = replacedId.value === undefined;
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
          <ControlledSelect
            label="Layout"
            value={reading.cut.layout}
            options={layouts.map(([layout, text]) => [
              layout,
              layout === suggested ? `${text} (suggested)` : text,
            ])}
            onChange={(layout) => (chosenLayout.value = layout)}
          />
          <div class="columns">
            <NumberField label="Margin" value={margin} min={0} max={int32Max} />
            <NumberField label="Spacing" value={spacing} min={0} max={int32Max} />
            <NumberField label="Variants" value={variants} min={1} max={int32Max} whenEmpty="Auto" />
          </div>
          <p class="muted">{summary(png, reading)}</p>
          <Button label="Use as a sprite instead" onClick={() => openDialog(<SpriteDialog {...other} />)} />
          <Button label="Use as a tileset instead" onClick={() => openDialog(<GridDialog {...other} />)} />
        </div>
        <Verdict png={png} reading={reading} />
      </div>
    </Dialog>
  );
}

function summary({ image }: Png, { sheet, cut }: Reading): string {
  const size = `${dimensions(image)} pixels`;
  if (!sheet) return size;
  const variants = cut.variants > 1 ? `, ${counted(cut.variants, "variant")} of each` : "";
  return `${size}, in tiles of ${dimensions(sheet.tile)}${variants}`;
}

function Verdict({ png, reading: { sheet, misfit, agreement } }: { png: Png; reading: Reading }) {
  return (
    <div class="stack">
      {sheet ? <SheetPreview image={png.image} sheet={sheet} /> : <ImagePreview image={png.image} />}
      <Problem of={misfit} />
      {sheet && agreement < convincingAgreement && (
        <p class="caution" role="alert">
          The tiles' corners do not look as this layout expects. Check that the sample joins up. A set of edge
          tiles never will.
        </p>
      )}
    </div>
  );
}
