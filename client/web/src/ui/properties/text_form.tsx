import type { Text } from "@cotile/sdk/messages";
import { defaultTextPixels } from "../../render/overlays/text";
import { Checkbox, ControlledSelect, Field } from "../controls/fields";
import { LiveColour, LiveInput, LiveNumber, LiveText } from "../controls/live_input";

const acrossOptions = [
  ["", "Left"],
  ["center", "Centre"],
  ["right", "Right"],
  ["justify", "Justify"],
] as const;

const downOptions = [
  ["", "Top"],
  ["center", "Middle"],
  ["bottom", "Bottom"],
] as const;

export function TextForm({ text, onChange }: { text: Text; onChange: (text: Text) => void }) {
  const set = (fields: Partial<Text>) => onChange({ ...text, ...fields });
  return (
    <>
      <LiveText label="Text" value={text.text} onCommit={(to) => set({ text: to })} />
      <div class="columns">
        <Field label="Font">
          <LiveInput
            label="Font"
            placeholder="sans-serif"
            value={text.font}
            onCommit={(font) => set({ font })}
          />
        </Field>
        <LiveNumber
          label="Size"
          value={text.size || defaultTextPixels}
          onCommit={(size) => set({ size: Math.round(size) })}
        />
      </div>
      <LiveColour
        label="Text colour"
        placeholder="#000000"
        value={text.color}
        onCommit={(color) => set({ color })}
      />
      <div class="columns">
        <ControlledSelect<string>
          label="Across"
          value={text.align}
          options={acrossOptions}
          onChange={(align) => set({ align })}
        />
        <ControlledSelect<string>
          label="Down"
          value={text.verticalAlign}
          options={downOptions}
          onChange={(verticalAlign) => set({ verticalAlign })}
        />
      </div>
      <div class="columns">
        <Checkbox label="Bold" checked={text.bold} onChange={(bold) => set({ bold })} />
        <Checkbox label="Italic" checked={text.italic} onChange={(italic) => set({ italic })} />
        <Checkbox label="Wrap" checked={text.wrap} onChange={(wrap) => set({ wrap })} />
      </div>
    </>
  );
}
