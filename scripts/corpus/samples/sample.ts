import type { Item } from "@/lib/harvest/listing/import-entry";

/** One recorded reply, and what its manifest says of it. */
export interface Sample {
  /** Its name within its folder. */
  name: string;
  bytes: Buffer;
  /** Its folder, for a reply that needs another beside it. */
  directory: string;
  expected: { kind: string; request?: string; datasets: number; title: string | null };
}

export interface SampleResult {
  /** All that the harvester made of it. */
  items: Item[];
  /** What the manifest counts, where that is not the datasets among `items`. Say why in a comment. */
  counted?: { datasets: number; title: string | null };
}

/** Each folder of samples has one of these, as the default export of a file of the same name here. */
export interface SampleReader {
  protocol: string;
  /** Serves the reply on loopback, where the real server would, and reads it with the real harvester. */
  read(sample: Sample): Promise<SampleResult>;
}
