import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { messageOf } from "@/lib/model/errors";
import { differences } from "../check";
import type { Outcome } from "../check-folder";
import type { SampleReader } from "./sample";

const Manifest = z.array(
  z.object({
    file: z.string(),
    kind: z.string(),
    request: z.string().optional(),
    datasets: z.number(),
    title: z.string().nullable(),
  }),
);

/** An IPT is harvested through its DCAT feed, and these are its other outputs. */
const NOT_HARVESTED = ["ipt"];

/** Checks a directory whose one expected.json covers the files of all its folders. */
export async function checkSamples(root: string, folders: string[]): Promise<Outcome[]> {
  const manifest = Manifest.parse(JSON.parse(readFileSync(join(root, "expected.json"), "utf8")));
  // A file that is named twice was written twice, and holds what was written last.
  const entries = [...new Map(manifest.map((entry) => [entry.file, entry])).values()];
  const outcomes: Outcome[] = [];
  for (const { file, ...expected } of entries) {
    const folder = dirname(file);
    if (!folders.includes(folder) || NOT_HARVESTED.includes(folder)) continue;
    const outcome: Outcome = { file, protocol: folder, records: [], problems: [] };
    outcomes.push(outcome);
    try {
      const script = join(import.meta.dirname, `${folder}.ts`);
      if (!existsSync(script))
        throw new Error(`nobody checked it: there is no scripts/corpus/samples/${folder}.ts`);
      const { protocol, read }: SampleReader = (await import(script)).default;
      const sample = {
        name: basename(file),
        bytes: readFileSync(join(root, file)),
        directory: join(root, folder),
      };
      const { items, counted } = await read({ ...sample, expected });
      const records = items.filter((item) => item.kind === "dataset");
      const { datasets, title } = counted ?? {
        datasets: records.length,
        title: records[0]?.document.title ?? null,
      };
      const failed = items.flatMap((item) => (item.kind === "failed" ? [item.message] : []));
      const problems = differences({
        datasets: [datasets, expected.datasets],
        title: [title, expected.title],
        failed: [failed, []],
      });
      Object.assign(outcome, { protocol, records, problems });
    } catch (error) {
      outcome.problems = [messageOf(error)];
    }
  }
  return outcomes;
}
