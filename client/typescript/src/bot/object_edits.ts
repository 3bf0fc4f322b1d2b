import {
  type ChangeObjectJson,
  type EditJson,
  type MapObject,
  type Outline,
  type PlaceJson,
  PropertyType_Kind,
} from "../messages.js";
import { encodeProperties, type Properties, type PropertyOwner, propertiesOf } from "./properties.js";

/** Give one of `sprite`, `tile` and `shape`. `x` and `y` are its top left, in map pixels. */
export interface NewObject extends Omit<PlaceJson, "id" | "properties" | "propertyTypes"> {
  readonly properties?: Properties;
}

/** What it leaves out stays as it is, and so do the properties that it does not name. */
export interface ObjectChange extends Omit<ChangeObjectJson, "id" | "setProperties" | "propertyTypes"> {
  readonly properties?: Properties;
}

export function placeEdit(id: bigint, object: NewObject, outline: Outline): EditJson {
  const fields = typedKeys({ className: object.className ?? "", properties: {}, propertyTypes: {} }, outline);
  return { place: { ...object, ...encodeProperties(object.properties, fields), id: String(id) } };
}

export function changeEdit(object: MapObject | bigint, change: ObjectChange, outline: Outline): EditJson {
  const { properties: given = {}, ...rest } = change;
  const id = typeof object === "bigint" ? object : object.id;
  const { properties, propertyTypes } =
    typeof object === "bigint"
      ? encodeProperties(withFloats(given, outline))
      : encodeProperties(
          given,
          typedKeys({ ...object, className: change.className ?? object.className }, outline),
        );
  return { changeObject: { ...rest, id: String(id), setProperties: properties, propertyTypes } };
}

function typedKeys(owner: PropertyOwner, outline: Outline): string[] {
  return Object.keys(propertiesOf(owner, outline));
}

/** The object's class is not known, and the server would refuse an int for a float field. */
function withFloats(properties: Properties, { types }: Outline): Properties {
  const entries = Object.entries(properties).map(([key, value]) => {
    const isFloat = types.some(({ fields }) => fields?.propertyTypes[key]?.kind === PropertyType_Kind.FLOAT);
    return [key, isFloat && typeof value === "number" ? { type: "float", value } : value];
  });
  return Object.fromEntries(entries);
}
