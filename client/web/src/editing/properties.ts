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
  /** A class gives it its name, its type and a default. */
  readonly isField: boolean;
  /** It has a value of its own, in place of the default. */
  readonly isSet: boolean;
}

const plainString: ValueType = { kind: Kind.STRING, name: "" };
/** The rows of classes within classes multiply, so deeper defaults are left out. */
const classDepthMax = 3;

/** The rows that any of the owners has, each class's members right after it. */
export function rowsOf(owners: readonly Data[], types: readonly TypeDefinition[]): Row[] {
  const each = owners.map((data) => ownRows(data, types));
  const merged = new Map(each.flatMap((rows) => [...rows]));
  const sortKey = ({ key }: Row) => key.toLowerCase().replaceAll(".", "\0");
  return [...merged.values()]
    .map((row) => ({
      ...row,
      value: each.every((rows) => rows.get(row.key)?.value === row.value) ? row.value : undefined,
      isSet: each.some((rows) => rows.get(row.key)?.isSet),
    }))
    .sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

function ownRows(data: Data, types: readonly TypeDefinition[]): Map<string, Row> {
  const rows = new Map<string, Row>();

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
      rows.set(key, { key, parent, type, value, isField: depth > 0 || !!field, isSet: depth === 0 });
      if (type.kind === Kind.CLASS && !field) addFields(type.name, key, depth + 1);
    }
  }

  addFields(data.className, "", 1);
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
