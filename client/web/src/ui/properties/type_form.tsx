import type { TypeDefinition } from "@cotile/sdk/messages";
import { type DataChange, noData } from "../../editing/properties";
import { Checkbox, Field } from "../controls/fields";
import { LiveColour, LiveText } from "../controls/live_input";
import type { PanelProps } from "../shell/workspace";
import { linesOf } from "../words";
import { PropertyList } from "./data_editor";

/** A class's colour and fields, or an enum's values. */
export function TypeForm({ session, editor, type }: PanelProps & { type: TypeDefinition }) {
  const fields = type.fields ?? noData;
  const { $typeName, ...present } = type;
  const set = (change: object) =>
    session.submit({
      action: { case: "defineType", value: { type: { ...present, ...change }, replace: true } },
    });

  function changeFields({ removeProperties = [], setProperties, propertyTypes }: DataChange) {
    const isRemoved = (key: string) => removeProperties.some((name) => `${key}.`.startsWith(`${name}.`));
    const kept = (byKey: object) =>
      Object.fromEntries(Object.entries(byKey).filter(([key]) => !isRemoved(key)));
    set({
      fields: {
        properties: { ...kept(fields.properties), ...setProperties },
        propertyTypes: { ...kept(fields.propertyTypes), ...propertyTypes },
      },
    });
  }

  if (!type.isClass) {
    return (
      <>
        <Field label="Values, one on each line">
          <LiveText
            label="Values"
            value={type.values.join("\n")}
            onCommit={(text) => set({ values: linesOf(text) })}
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
        onChange={(changeOf) => changeFields(changeOf(fields))}
      />
    </>
  );
}
