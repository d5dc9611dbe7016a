import type { Query, Rows, Transaction } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { IfMatch } from "@/lib/model/etag";
import { type DatasetState, lockDatasets } from "./dataset-state";
import { isLive } from "./dataset-status";
import { parseOverrides } from "./read-document";

/** What is shown of a dataset's latest revision. */
export const REVIEWED = ["title", "contentHash", "verdict", "decidedBy", "reason"] as const;

export type ReviewedDataset = DatasetState & Pick<Rows.Revision, (typeof REVIEWED)[number]>;

/** What a person goes by when they decide on a dataset or edit it. A change of dates alone is not among it. */
function asShown(dataset: ReviewedDataset) {
  const { id, title, contentHash, verdict, decidedBy, reason, overrides, takenDownAt, heldAt } = dataset;
  return {
    id,
    title,
    record: contentHash,
    review: { verdict, decidedBy, reason },
    withdrawal: takenDownAt ? "takenDown" : !isLive(dataset) ? "withdrawn" : heldAt ? "held" : null,
    overrides: parseOverrides(overrides),
  };
}

type Shown = ReturnType<typeof asShown>;

function describeReview({ review: { verdict, decidedBy, reason } }: Shown): string {
  const judged = message("catalog.shown.verdict", { verdict });
  const signed = decidedBy
    ? message("catalog.shown.verdictBy", { verdict: judged, name: decidedBy })
    : judged;
  return say(reason ? message("catalog.withReason", { action: signed, reason }) : signed);
}

const DATASET = editable<Shown>(({ title }) => message("catalog.shown.subject", { title }), {
  record: {
    label: message("catalog.fields.record"),
    show: ({ title }) => say(message("catalog.shown.anotherVersion", { title })),
  },
  review: { label: message("catalog.fields.review"), show: describeReview },
  withdrawal: {
    label: message("catalog.fields.withdrawal"),
    show: ({ withdrawal }) => withdrawal && say(message("catalog.shown.withdrawal", { withdrawal })),
  },
  overrides: message("catalog.fields.overrides"),
});

export const datasetEtag = (dataset: ReviewedDataset): string => DATASET.etag(asShown(dataset));

export function readReviewed(query: Query, keys: readonly number[]): Promise<ReviewedDataset[]> {
  return query
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.id", "Dataset.latestRevisionId")
    .selectAll("Dataset")
    .select(REVIEWED)
    .where("key", "in", keys)
    .execute();
}

export async function requireDatasetsUnchanged(
  tx: Transaction,
  keys: number[],
  ifMatch: IfMatch,
): Promise<void> {
  if (!ifMatch) return;
  await lockDatasets(tx, keys);
  for (const dataset of await readReviewed(tx.query, keys))
    DATASET.requireUnchanged(asShown(dataset), ifMatch);
}
