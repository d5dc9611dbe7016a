import type { z } from "zod";
import type { Models } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";

export async function readValue<Value>(
  models: Models,
  key: string,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const row = await models.setting.findUnique({ where: { key } });
  return row ? parseJsonColumn(schema, row.value) : undefined;
}

export async function writeValue(models: Models, key: string, content: unknown): Promise<void> {
  const value = JSON.stringify(content);
  await models.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}
