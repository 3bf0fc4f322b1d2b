import { reference } from "@cotile/sdk";
import { contains, type Rect } from "@cotile/sdk/geometry";
import type { Sprite } from "@cotile/sdk/messages";
import { useSignal } from "@preact/signals";
import { contextOf } from "../../render/canvas";
import { Dialog } from "../controls/dialog";
import { NumberField, TextField } from "../controls/fields";
import { freeName } from "../controls/name_dialog";
import { Picture } from "../controls/picture";
import { Problem } from "../controls/problem";
import { submitAndWait, type Workspace, whenListed } from "../shell/workspace";
import { dimensions } from "../words";
import type { Png } from "./png_file";

export function SpriteDialog({
  session,
  editor,
  png,
  replacing,
}: Workspace & { png: Png; replacing?: Sprite }) {
  const { image } = png;
  const name = useSignal(freeName(png.name, session.outline.value?.sprites ?? []));
  const whole = { x: 0, y: 0, width: image.width, height: image.height };
  // A sprite that was cut from a sheet is most likely in the same place on the new one.
  const before = replacing?.source;
  const initial = before && before.x + before.y > 0 && contains(whole, before) ? before : whole;
  const x = useSignal(initial.x);
  const y = useSignal(initial.y);
  const width = useSignal(initial.width);
  const height = useSignal(initial.height);
  const source = { x: x.value, y: y.value, width: width.value, height: height.value };
  const fits = contains(whole, source);

  async function add() {
    const art = { image: (await session.api.uploadImage(png.file)).id, source };
    if (replacing)
      return submitAndWait(session, {
        case: "changeSprite",
        value: { ...art, sprite: reference(replacing) },
      });
    const value = { ...art, name: name.value.trim() };
    await submitAndWait(session, { case: "addSprite", value });
    whenListed(session, "sprites", value.name, (id) => editor.chooseSprite(id));
  }

  return (
    <Dialog
      title={replacing ? `New art for ${replacing.name}` : "New sprite"}
      wide
      action={{ label: replacing ? "Replace art" : "Add sprite", disabled: !fits, run: add }}
    >
      <div class="art-form">
        <div class="stack">
          {!replacing && <TextField label="Name" value={name} />}
          <div class="columns">
            <NumberField label="Left" value={x} min={0} />
            <NumberField label="Top" value={y} min={0} />
          </div>
          <div class="columns">
            <NumberField label="Width" value={width} min={1} />
            <NumberField label="Height" value={height} min={1} />
          </div>
          <p class="muted">Use all of the image's {dimensions(image)} pixels, or a part.</p>
          {!fits && <Problem of="The part reaches past the image's edge. Move it, or make it smaller." />}
        </div>
        <ImagePreview image={image} part={source} />
      </div>
    </Dialog>
  );
}

/** The whole image, faded outside `part`. */
function ImagePreview({ image, part }: { image: ImageBitmap; part?: Rect }) {
  const draw = (canvas: HTMLCanvasElement) => {
    const context = contextOf(canvas);
    const { x, y, width, height } = part ?? { x: 0, y: 0, width: image.width, height: image.height };
    context.drawImage(image, x, y, width, height, x, y, width, height);
    context.globalCompositeOperation = "destination-over";
    context.globalAlpha = 0.2;
    context.drawImage(image, 0, 0);
  };
  return <Picture class="art-preview whole-image" label="The image" size={image} draw={draw} />;
}
