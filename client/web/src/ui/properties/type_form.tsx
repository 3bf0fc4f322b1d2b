import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ChangeTypeSchema, TypeDefinition } from "@cotile/sdk/messages";
import type { Fields } from "../../editing/edits";
import { noData } from "../../editing/properties";
import { Checkbox, Field } from "../controls/fields";
import { LiveColour, LiveText } from "../controls/live_input";
import type { PanelProps } from "../shell/workspace";
import { linesOf } from "../words";
import { PropertyList } from "./data_editor";

/** A class's colour and fields, or an enum's values. */
export function TypeForm({ session, editor, type }: PanelProps & { type: TypeDefinition }) {
  const fields = type.fields ?? noData;
  const set = (change: Fields<MessageInitShape<typeof ChangeTypeSchema>>) =>
    session.submit({ action: { case: "changeType", value: { ...change, name: type.name } } });

  if (!type.isClass) {
    return (
      <>
        <Field label="Values, one on each line">
          <LiveText
            label="Values"
            value={type.values.join("\n")}
            onCommit={(text) => set({ values: { values: linesOf(text) } })}
          />
        </Field>
        <Checkbox label="Several can be chosen" checked={type.flags} onChange={(flags) => set({ flags })} />
        <Checkbox
          label="Saved as a number"
          checked={type.storedAsInt}
          onChange={(storedAsInt) => set({ storedAsInt })}
        />
      </>
    );
  }
  return (
    <>
      <Field label="Colour of its objects">
        <LiveColour
          label="Class colour"
          placeholder="None"
          value={type.color}
          onCommit={(color) => set({ color })}
        />
      </Field>
      <PropertyList
        editor={editor}
        title="Fields and their defaults"
        owners={[fields]}
        onChange={(changeOf) => set({ fields: changeOf(fields) })}
      />
    </>
  );
}
