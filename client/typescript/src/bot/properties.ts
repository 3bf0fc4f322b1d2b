// Properties as JavaScript's values. On the wire each is text, with a type beside it.

import { type CustomData, type Outline, PropertyType_Kind, type PropertyTypeJson } from "../messages.js";

/** An int or a float is a number, and a reference to an object is a bigint. Every other type is a string. */
export type PropertyValue = string | number | boolean | bigint;

/** `type` is a built-in one, such as "float" or "color", or the name of an enum or a class. */
export type Properties = Readonly<Record<string, PropertyValue | { type: string; value: PropertyValue }>>;

/** An object, or the `data` of a map, layer, terrain, tileset or tile. */
export type PropertyOwner = Pick<CustomData, "className" | "properties" | "propertyTypes">;

const builtInTypes = ["string", "int", "float", "bool", "color", "file", "object"];

/** Its properties, over the defaults of its class. */
export function propertiesOf(
  owner: PropertyOwner | undefined,
  outline: Outline,
): Record<string, PropertyValue> {
  const fields = outline.types.find(({ name, isClass }) => isClass && name === owner?.className)?.fields;
  return { ...decoded(fields), ...decoded(owner) };
}

function decoded(owner?: PropertyOwner): Record<string, PropertyValue> {
  const entries = Object.entries(owner?.properties ?? {});
  return Object.fromEntries(
    entries.map(([key, text]) => [key, parse(text, owner?.propertyTypes[key]?.kind)]),
  );
}

function parse(text: string, kind?: PropertyType_Kind): PropertyValue {
  switch (kind) {
    case PropertyType_Kind.INT:
    case PropertyType_Kind.FLOAT:
      return Number(text);
    case PropertyType_Kind.BOOL:
      return text === "true";
    case PropertyType_Kind.OBJECT:
      return /^\d*$/.test(text) ? BigInt(text) : text;
    default:
      return text;
  }
}

/** A bare value of a key in `typedKeys` goes without a type, so that the server keeps the one that it has. */
export function encodeProperties(properties: Properties = {}, typedKeys: readonly string[] = []) {
  const texts = new Map<string, string>();
  const types = new Map<string, PropertyTypeJson>();
  for (const [key, given] of Object.entries(properties)) {
    if (given === null || given === undefined) throw new TypeError(`The property "${key}" has no value.`);
    const isBare = typeof given !== "object";
    const { type, value } = isBare ? { type: typeOf(given), value: given } : given;
    texts.set(key, String(value));
    if (type && !(isBare && typedKeys.includes(key))) types.set(key, propertyType(type));
  }
  return { properties: Object.fromEntries(texts), propertyTypes: Object.fromEntries(types) };
}

/** A string has none, since it may as well be a colour, a file or an enum's value. */
function typeOf(value: PropertyValue): string | undefined {
  if (typeof value === "number") return Number.isInteger(value) ? "int" : "float";
  if (typeof value === "boolean") return "bool";
  return typeof value === "bigint" ? "object" : undefined;
}

function propertyType(name: string): PropertyTypeJson {
  return builtInTypes.includes(name) ? { kind: name.toUpperCase() as PropertyTypeJson["kind"] } : { name };
}
