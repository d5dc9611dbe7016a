import { type JsonSchema, propertiesOf } from "./json-schema";

export interface FieldDescription {
  name: string;
  type: string;
  required: boolean;
  notes: string;
  /** The fields of an object, or of a list's items. */
  fields: FieldDescription[];
}

/** A JSON Schema as people read it. */
export function describeFields(schema: JsonSchema): FieldDescription[] {
  const own = propertiesOf(schema).map(([name, field]) =>
    describeField(name, field, schema.required?.includes(name) ?? false),
  );
  const forms = [...alternativesOf(schema), ...itemsOf(schema)]
    .map(describeFields)
    .filter((form) => form.length > 0);
  const distinct = [...new Map(forms.map((form) => [JSON.stringify(form), form])).values()];
  if (distinct.length <= 1) return [...own, ...distinct.flat()];
  return distinct.map((fields, index) => ({
    name: `Form ${index + 1}`,
    type: `of ${distinct.length}`,
    required: false,
    notes: "",
    fields,
  }));
}

export function describeField(name: string, schema: JsonSchema, required: boolean): FieldDescription {
  const fallback = schema.default === undefined ? "" : `Default: ${JSON.stringify(schema.default)}.`;
  const notes = [schema.description?.replace(/\.?$/, "."), fallback].filter(Boolean).join(" ");
  return { name, type: typeOf(schema), required, notes, fields: describeFields(schema) };
}

function typeOf(schema: JsonSchema): string {
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  const alternatives = alternativesOf(schema);
  if (alternatives.length > 0) return [...new Set(alternatives.map(typeOf))].join(" | ");
  const [item] = itemsOf(schema);
  if (item) return `list of ${typeOf(item)}`;
  return schema.format ?? [schema.type ?? "any"].flat().join(" | ");
}

function alternativesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf ?? schema.oneOf ?? schema.allOf ?? [];
}

function itemsOf({ items }: JsonSchema): JsonSchema[] {
  return typeof items === "object" && !Array.isArray(items) ? [items] : [];
}
