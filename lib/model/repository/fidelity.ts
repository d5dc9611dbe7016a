import { z } from "zod";
import { ById } from "../paging";

/** The forms in which the catalog goes out. */
export const Output = z.enum([
  "dcatAp",
  "dcatUs1",
  "dcatUs3",
  "ckan",
  "dublinCore",
  "dataCite",
  "ogcRecords",
  "iso",
]);
export type Output = z.infer<typeof Output>;

export const SAMPLES = { usual: 200, largest: 2000 };

export const FidelityQuery = ById.extend({
  sample: z.coerce
    .number()
    .int()
    .min(1)
    .max(SAMPLES.largest)
    .default(SAMPLES.usual)
    .describe("The most records to examine, spread evenly over the repository"),
});
export type FidelityQuery = z.infer<typeof FidelityQuery>;

export const Findings = z.object({
  found: z.int().describe("How many of its values the output holds"),
  unclear: z.int().describe("How many more it holds, but perhaps by chance, as with `true` or 0"),
});
export type Findings = z.infer<typeof Findings>;

export const PropertyFidelity = z.object({
  property: z.string().describe("The names that lead to it in the source's record"),
  records: z.int().describe("How many of the examined records have it"),
  values: z.int().describe("How many values those give it"),
  exampleId: z.string().describe("A dataset that has it"),
  outputs: z.record(Output, Findings),
});
export type PropertyFidelity = z.infer<typeof PropertyFidelity>;

export const FidelityReport = z.object({
  datasets: z.int().describe("How many of the repository's datasets are public"),
  examined: z.int().describe("How many of those the counts cover"),
  properties: z.array(PropertyFidelity).describe("Those that go out nowhere come first"),
  hasMore: z.boolean().describe("The records have more properties than one report lists"),
});
export type FidelityReport = z.infer<typeof FidelityReport>;

export const goesNowhere = ({ outputs }: PropertyFidelity): boolean =>
  Object.values(outputs).every(({ found, unclear }) => found + unclear === 0);
