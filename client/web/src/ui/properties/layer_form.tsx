import type { MessageInitShape } from "@bufbuild/protobuf";
import { reference } from "@cotile/sdk";
import { type Layer, Layer_Kind, type StyleChangeSchema } from "@cotile/sdk/messages";
import { ImageUp } from "lucide-preact";
import { pickAndUpload } from "../art/png_file";
import { Button } from "../controls/buttons";
import { Checkbox, ControlledSelect, Field } from "../controls/fields";
import { LiveColour, LiveNumber } from "../controls/live_input";
import { toast } from "../controls/toasts";
import type { PanelProps } from "../shell/workspace";

type StyleChange = MessageInitShape<typeof StyleChangeSchema>;

const noTint = 0xffff_ffff;

/** How a layer is drawn, here and in the game. */
export function LayerForm({ session, editor, outline, layer }: PanelProps & { layer: Layer }) {
  const { style } = layer;
  const change = (fields: { hidden?: boolean; style?: StyleChange }) =>
    session.submit({ action: { case: "changeLayer", value: { layer: reference(layer), ...fields } } });
  const set = (style: StyleChange) => change({ style });
  const groups = outline.layers.filter(
    (other) => other.kind === Layer_Kind.GROUP && !editor.view.isWithin(other, layer),
  );

  function setTint(colour: string) {
    const digits = /^#?([\da-f]{6}|[\da-f]{8})?$/i.exec(colour.trim());
    if (digits) set({ tint: Number.parseInt((digits[1] ?? "").padStart(8, "f"), 16) });
    else toast("problem", `“${colour}” is not a colour. Give #rrggbb or #aarrggbb.`);
  }

  const chooseImage = () => pickAndUpload(session.api, (image) => set({ image }));

  return (
    <>
      <Checkbox label="Hidden in the game" checked={layer.hidden} onChange={(hidden) => change({ hidden })} />
      {layer.kind === Layer_Kind.SCENERY && (
        <Checkbox
          label="Stack objects as placed, not by row"
          checked={style?.listedOrder ?? false}
          onChange={(listedOrder) => set({ listedOrder })}
        />
      )}
      {layer.kind === Layer_Kind.IMAGE && (
        <>
          <Button icon={ImageUp} label="Choose an image" onClick={chooseImage} />
          <div class="columns">
            <Checkbox
              label="Repeat across"
              checked={style?.repeatX ?? false}
              onChange={(repeatX) => set({ repeatX })}
            />
            <Checkbox
              label="Repeat down"
              checked={style?.repeatY ?? false}
              onChange={(repeatY) => set({ repeatY })}
            />
          </div>
        </>
      )}
      {groups.length > 0 && (
        <ControlledSelect
          label="Group"
          value={style?.group ?? 0}
          options={[[0, "None"], ...groups.map(({ id, name }) => [id, name] as const)]}
          onChange={(group) => set({ group })}
        />
      )}
      <div class="measures">
        <LiveNumber label="Offset X" value={style?.offsetX ?? 0} onCommit={(offsetX) => set({ offsetX })} />
        <LiveNumber label="Offset Y" value={style?.offsetY ?? 0} onCommit={(offsetY) => set({ offsetY })} />
        <LiveNumber label="Opacity" value={style?.opacity ?? 1} onCommit={(opacity) => set({ opacity })} />
        <LiveNumber
          label="Parallax X"
          value={style?.parallaxX ?? 1}
          onCommit={(parallaxX) => set({ parallaxX })}
        />
        <LiveNumber
          label="Parallax Y"
          value={style?.parallaxY ?? 1}
          onCommit={(parallaxY) => set({ parallaxY })}
        />
      </div>
      <Field label="Tint">
        <LiveColour
          label="Tint"
          value={`#${(style?.tint ?? noTint).toString(16).padStart(8, "0")}`}
          onCommit={setTint}
        />
      </Field>
    </>
  );
}
