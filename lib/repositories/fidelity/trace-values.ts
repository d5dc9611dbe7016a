import { setImmediate as yieldToOthers } from "node:timers/promises";
import { readOriginal } from "@/lib/catalog/original";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { resolveRelations } from "@/lib/catalog/relations";
import { type RecordWriter, recordWriters } from "@/lib/feeds/outputs";
import { Output } from "@/lib/model/repository/fidelity";
import { statedValues } from "./stated-values";
import { type Comparable, comparable, type Finding, WrittenRecord } from "./written-record";

export interface TracedValue {
  property: string;
  findings: [Output, Finding][];
}

interface SentValue extends TracedValue {
  asSent: Comparable;
  /** A link to another record of this catalog goes out as our id for that one, alone or in its address. */
  asOurs: Comparable | undefined;
}

/** Gives, for each dataset, what became of each value in the original of its published revision. */
export type Tracer = (datasets: PublicDataset[]) => Promise<Map<PublicDataset, TracedValue[]>>;

/** Whatever an output says of this one, it did not learn from a source. */
const BLANK: PublicDataset = {
  key: 0,
  id: "",
  remoteId: "",
  repositoryId: "",
  repositoryName: "",
  protocol: "",
  revisionId: 0,
  document: {
    title: "",
    identifiers: [],
    keywords: [],
    themes: [],
    languages: [],
    creators: [],
    contacts: [],
    distributions: [],
  },
  namesSource: false,
  createdAt: new Date(0),
  revisedAt: new Date(0),
  changedAt: new Date(0),
};

export async function createTracer(): Promise<Tracer> {
  const writers = await recordWriters();
  const blanks = new Map<Output, WrittenRecord | undefined>();
  for (const output of Output.options) blanks.set(output, (await written(writers[output], [BLANK]))[0]);

  return async (datasets) => {
    const traced = await valuesSent(datasets);
    for (const output of Output.options) {
      const records = await written(writers[output], [...traced.keys()], blanks.get(output));
      for (const [index, values] of [...traced.values()].entries()) {
        const record = records[index];
        for (const { asSent, asOurs, findings } of values) {
          const isLinked = asOurs && record?.find(asOurs) === "found";
          findings.push([output, isLinked ? "found" : (record?.find(asSent) ?? "missing")]);
        }
      }
      // One record may have thousands of files.
      await yieldToOthers();
    }
    return traced;
  };
}

async function valuesSent(datasets: PublicDataset[]): Promise<Map<PublicDataset, SentValue[]>> {
  const resolve = await resolveRelations(datasets);
  const sent = new Map<PublicDataset, SentValue[]>();
  for (const dataset of datasets) {
    const original = await readOriginal(dataset.revisionId);
    if (!original) continue;
    const values = (await statedValues(original)).map((value): SentValue => {
      const related = resolve(dataset, value.text);
      const asOurs = related ? comparable({ ...value, text: related }) : undefined;
      return { property: value.property, asSent: comparable(value), asOurs, findings: [] };
    });
    sent.set(dataset, values);
  }
  return sent;
}

async function written(
  { write, mediaType }: RecordWriter,
  datasets: PublicDataset[],
  blank?: WrittenRecord,
): Promise<WrittenRecord[]> {
  const records: WrittenRecord[] = [];
  for (const text of await write(datasets))
    records.push(new WrittenRecord((await statedValues({ mediaType, text })).map(comparable), blank));
  return records;
}
