import type { DatasetField } from "./dataset";

/** Raise it when the mappings fill the document differently, with a migration that queues the task "rebuild". */
export const DOCUMENT_VERSION = 2;

/** What version 1 kept among the `extras`, if at all. Hiding or locking those must cover these too. */
export const ONCE_EXTRAS = [
  "relations",
  "contributors",
  "created",
  "lineage",
  "conformsTo",
  "resolution",
  "referenceSystems",
  "thumbnails",
  "legislation",
  "hvdCategories",
  "statements",
] as const satisfies readonly DatasetField[];
