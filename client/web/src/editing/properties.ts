// From gameplay data to the rows that the inspector shows.

import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  type CustomData,
  type DataChangeSchema,
  PropertyType_Kind as Kind,
  type TypeDefinition,
} from "@cotile/sdk/messages";
import type { Fields } from "./edits";

/** An object has these fields too. */
export type Data = Pick<CustomData, "className" | "properties" | "propertyTypes">;
/** As in Tiled, a tile object takes the class and the properties that it does not set from its tile. */
export type Owner = Data & { readonly inherited?: Data | undefined };
export type DataChange = Fields<MessageInitShape<typeof DataChangeSchema>>;

export const noData: Data = { className: "", properties: {}, propertyTypes: {} };

export interface ValueType {
  readonly kind: Kind;
  /** Of an enum or a class. */
  readonly name: string;
}

export interface Row {
  readonly key: string;
  /** The key of the property that this is a member of. Empty if there is none. */
  readonly parent: string;
  readonly type: ValueType;
  /** Undefined where several owners differ. */
  readonly value: string | undefined;
  /** The value of each owner that has the property. */
  readonly values: readonly string[];
  /** A class gives it its name, its type and a default. */
  readonly isField: boolean;
  /** It has a value of its own, in place of the default. */
  readonly isSet: boolean;
}

const plainString: ValueType = { kind: Kind.STRING, name: "" };
/** The rows of classes within classes multiply, so deeper defaults are left out. */
const classDepthMax = 3;

/** The rows that any of the owners has, each class's members right after it. */
export function rowsOf(owners: readonly Owner[], types: readonly TypeDefinition[]): Row[] {
  const each = owners.map((data) => ownRows(data, types));
  const merged = new Map(each.flatMap((rows) => [...rows]));
  const sortKey = ({ key }: Row) => key.toLowerCase().replaceAll(".", "\0");
  return [...merged.values()]
    .map((row) => ({
      ...row,
      value: each.every((rows) => rows.get(row.key)?.value === row.value) ? row.value : undefined,
      values: each.flatMap((rows) => rows.get(row.key)?.values ?? []),
      isSet: each.some((rows) => rows.get(row.key)?.isSet),
    }))
    .sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

export function ownRows(data: Owner, types: readonly TypeDefinition[]): Map<string, Row> {
  const rows = new Map<string, Row>();
  const { inherited = noData } = data;

  function addFields(className: string, parent: string, depth: number) {
    const fields = types.find(({ name }) => name === className)?.fields;
    if (fields && depth <= classDepthMax) addRows(fields, parent, depth);
  }

  // Depth 0 is the owner's own data. In order of keys, a member comes after its class, and overrides its default.
  function addRows({ properties, propertyTypes }: Data, prefix: string, depth: number) {
    const typesByKey = new Map(Object.entries(propertyTypes));
    for (const [name, value] of Object.entries(properties).sort(([a], [b]) => (a < b ? -1 : 1))) {
      const key = prefix ? `${prefix}.${name}` : name;
      const field = rows.get(key);
      const type = field?.type ?? typesByKey.get(name) ?? plainString;
      const head = key.slice(0, Math.max(key.lastIndexOf("."), 0));
      const parent = rows.get(head)?.type.kind === Kind.CLASS ? head : "";
      rows.set(key, {
        key,
        parent,
        type,
        value,
        values: [value],
        isField: depth > 0 || !!field,
        isSet: depth === 0,
      });
      if (type.kind === Kind.CLASS && !field) addFields(type.name, key, depth + 1);
    }
  }

  addFields(data.className || inherited.className, "", 1);
  addRows(inherited, "", 1);
  addRows(data, "", 0);
  return rows;
}

export function setting(key: string, { kind, name }: ValueType, value: string): DataChange {
  return { setProperties: { [key]: value }, propertyTypes: { [key]: { kind, name } } };
}

/** The property's members go with it. */
export function renaming({ properties, propertyTypes }: Data, from: string, to: string): DataChange {
  const hasMembers = new Map(Object.entries(propertyTypes)).get(from)?.kind === Kind.CLASS;
  const moved = <Value>(byKey: Record<string, Value>) =>
    Object.fromEntries(
      Object.entries(byKey)
        .filter(([key]) => key === from || (hasMembers && key.startsWith(`${from}.`)))
        .map(([key, value]) => [to + key.slice(from.length), value]),
    );
  return { removeProperties: [from], setProperties: moved(properties), propertyTypes: moved(propertyTypes) };
}

export function typeOf({ name, isClass, storedAsInt }: TypeDefinition): ValueType {
  if (isClass) return { kind: Kind.CLASS, name };
  return { kind: storedAsInt ? Kind.INT : Kind.STRING, name };
}

/** What a new property starts with. */
export function blankValue({ kind, name }: ValueType, types: readonly TypeDefinition[]): string {
  if (kind === Kind.INT || kind === Kind.FLOAT || kind === Kind.OBJECT) return "0";
  if (kind === Kind.BOOL) return "false";
  const definition = types.find((type) => type.name === name);
  return definition?.flags ? "" : (definition?.values[0] ?? "");
}

export function flagsIn(value: string, { values, storedAsInt }: TypeDefinition): string[] {
  return values.filter((flag, bit) =>
    storedAsInt ? (Number(value) >> bit) & 1 : value.split(",").includes(flag),
  );
}

export function withFlag(value: string, type: TypeDefinition, flag: string, isOn: boolean): string {
  const chosen = flagsIn(value, type);
  const next = type.values.filter((other) => (other === flag ? isOn : chosen.includes(other)));
  const bits = next.reduce((sum, other) => sum + 2 ** type.values.indexOf(other), 0);
  return type.storedAsInt ? String(bits) : next.join(",");
}
