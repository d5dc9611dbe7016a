import type { Rows } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message, verbatim } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { DatasetField } from "@/lib/model/dataset/dataset";
import { settingsOf } from "./stored-settings";

export type OwnedRepository = Rows.Repository & { organisation: Rows.Organisation };

const labelOf = (field: DatasetField): string => say(message(`labels.fields.${field}`));

/** All that people set or decide about a repository, and nothing that a run changes. */
export const editableRepository = editable<OwnedRepository>(({ name }) => verbatim(name), {
  name: message("repositories.fields.name"),
  url: message("repositories.fields.url"),
  protocol: message("repositories.fields.protocol"),
  options: { label: message("repositories.fields.options"), show: (row) => settingsOf(row).options },
  credentials: {
    label: message("repositories.fields.credentials"),
    show: (row) => row.credentials && say(message("repositories.credentialsSaved")),
  },
  frequency: {
    label: message("repositories.fields.frequency"),
    show: (row) => say(message(`labels.frequencies.${settingsOf(row).frequency}`)),
  },
  paused: message("repositories.fields.paused"),
  delayMs: message("repositories.fields.delay"),
  userAgent: message("repositories.fields.userAgent"),
  importTables: message("repositories.fields.importTables"),
  review: {
    label: message("repositories.fields.review"),
    show: (row) => say(message(`labels.reviewPolicies.${settingsOf(row).review}`)),
  },
  lockedFields: {
    label: message("repositories.fields.lockedFields"),
    show: (row) => settingsOf(row).lockedFields.map(labelOf),
  },
  organisationId: {
    label: message("repositories.fields.organisation"),
    show: (row) => row.organisation.name,
  },
  state: {
    label: message("repositories.fields.verdict"),
    show: (row) => say(message("repositories.verdict", { state: row.state })),
  },
  rejectionReason: message("repositories.fields.rejectionReason"),
  deletedAt: { label: message("repositories.fields.deleted"), show: (row) => row.deletedAt !== null },
  datasetsFate: message("repositories.fields.datasetsFate"),
});
