import type { Models } from "@/lib/db";

export async function readValue<Value>(models: Models, key: string): Promise<Value | undefined> {
  const row = await models.setting.findUnique({ where: { key } });
  return row ? (JSON.parse(row.value) as Value) : undefined;
}

export async function writeValue(models: Models, key: string, content: unknown): Promise<void> {
  const value = JSON.stringify(content);
  await models.setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}
