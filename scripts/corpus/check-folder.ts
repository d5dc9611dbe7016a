import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Item } from "@/lib/harvest/listing/import-entry";
import { messageOf } from "@/lib/model/errors";
import type { CorpusCheck } from "./check";

const Expectations = z.array(z.looseObject({ file: z.string() }));

export interface Outcome {
  file: string;
  protocol: string;
  records: Extract<Item, { kind: "dataset" }>[];
  problems: string[];
}

export async function checkFolder(root: string, folder: string): Promise<Outcome[]> {
  const directory = join(root, folder);
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter(
    (name) => name !== "expected.json" && statSync(join(directory, name)).isFile(),
  );
  const unchecked = (name: string, why: string, protocol = folder): Outcome => ({
    file: `${folder}/${name}`,
    protocol,
    records: [],
    problems: [`nobody checked it: ${why}`],
  });

  const script = join(import.meta.dirname, `${folder}.ts`);
  const manifest = join(directory, "expected.json");
  if (!existsSync(script))
    return files.map((name) => unchecked(name, `there is no scripts/corpus/${folder}.ts`));
  if (!existsSync(manifest)) return files.map((name) => unchecked(name, "the folder has no expected.json"));

  const { protocol, check }: CorpusCheck<unknown> = (await import(script)).default;
  const expectations = Expectations.parse(JSON.parse(readFileSync(manifest, "utf8")));
  const outcomes: Outcome[] = [];
  for (const expected of expectations) {
    const outcome = { file: `${folder}/${expected.file}`, protocol };
    try {
      const bytes = readFileSync(join(directory, expected.file));
      const { items, problems } = await check({ name: expected.file, bytes, expected, directory });
      const records = items.filter((item) => item.kind === "dataset");
      outcomes.push({ ...outcome, records, problems });
    } catch (error) {
      outcomes.push({ ...outcome, records: [], problems: [messageOf(error)] });
    }
  }

  // An entry also accounts for the companion files that it names, such as a CSV file's schema.
  const named = new Set(expectations.flatMap((expected) => Object.values(expected)));
  const strays = files.filter((name) => !named.has(name));
  return [...outcomes, ...strays.map((name) => unchecked(name, "expected.json does not name it", protocol))];
}
