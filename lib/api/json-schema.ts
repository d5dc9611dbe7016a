import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output"): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

export function propertiesOf(schema: JsonSchema): [string, JsonSchema][] {
  return Object.entries(schema.properties ?? {}).map(([name, field]) => [
    name,
    typeof field === "object" ? field : {},
  ]);
}
