import { recordAudit } from "@/lib/audit/record-audit";
import { type Rows, transaction, type Transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import type { RepositoryChange, RepositorySettings, RepositoryView } from "@/lib/model/repository";
import { cancelLiveJob } from "@/lib/queue/cancel-job";
import { eligibleAt, FORGET_SOURCE, FORGET_WATERMARK } from "@/lib/queue/schedule";
import { announceSubmission } from "./announce";
import { checkOptions } from "./check-options";
import { takeLiveRepository } from "./find-repository";
import { getRepository } from "./get-repository";
import { readAddress } from "./read-address";
import { queryNames, sealCredentials } from "./stored-credentials";
import {
  changedSettings,
  checkMayChange,
  columnsOf,
  type SettingName,
  settingsOf,
  withChanges,
} from "./stored-settings";

type Changed = SettingName | "credentials";

/** What an administrator accepted: which records the source will be asked for. */
const SOURCE: Changed[] = ["url", "protocol", "options"];

export async function updateRepository(actor: Actor, change: RepositoryChange): Promise<RepositoryView> {
  await transaction((tx) => changeRepository(tx, actor, change));
  return getRepository(actor, change);
}

export async function changeRepository(
  tx: Transaction,
  actor: Actor,
  change: RepositoryChange,
): Promise<void> {
  const row = await takeLiveRepository(tx, actor, change.id);
  const before = settingsOf(row);
  const address = change.url === undefined ? { url: row.url, credentials: [] } : readAddress(change.url);
  const settings = withChanges(before, {
    ...change,
    url: address.url,
    options: await optionsAfter(before, change),
  });
  const credentials = sealCredentials({
    saved: new URL(settings.url).origin === new URL(row.url).origin ? row.credentials : null,
    given: change.credentials,
    lifted: address.credentials,
  });

  const changed: Changed[] = changedSettings(before, settings);
  checkMayChange(actor, changed);
  if (credentials !== row.credentials) changed.push("credentials");
  if (changed.length === 0) return;

  // Credentials sent as query parameters are part of the URL, so their names belong to what was reviewed.
  const isNewSource =
    changed.some((name) => SOURCE.includes(name)) || queryNames(credentials) !== queryNames(row.credentials);
  if (isNewSource) await cancelLiveJob(tx, actor, row.id);

  const resubmits = needsReview(actor, row, changed, isNewSource);
  const updated = await tx.repository.update({
    where: { id: row.id },
    data: {
      ...columnsOf(settings),
      credentials,
      // Other credentials may be shown other records, and either change may be the mend for its failures.
      ...(changed.includes("credentials") && { ...FORGET_WATERMARK, failures: 0 }),
      ...(isNewSource && { ...FORGET_SOURCE, failures: 0 }),
      ...(resubmits && { state: "pending", rejectionReason: null }),
    },
  });
  await tx.repository.update({ where: { id: row.id }, data: { eligibleAt: eligibleAt(updated) } });

  await audit(tx, actor, updated, before, changed);
  if (resubmits) await announceSubmission(tx, actor, updated);
}

/** One protocol's options mean nothing to another, so they do not carry over. */
async function optionsAfter(
  before: RepositorySettings,
  change: RepositoryChange,
): Promise<RepositorySettings["options"]> {
  const protocol = change.protocol ?? before.protocol;
  if (protocol === before.protocol && change.options === undefined) return before.options;
  return checkOptions(protocol, change.options ?? {});
}

function needsReview(
  actor: Actor,
  { state }: Rows.Repository,
  changed: Changed[],
  isNewSource: boolean,
): boolean {
  if (actor.role === "admin" || state === "pending") return false;
  // A rejection may have been about any setting, so any edit answers it.
  return state === "rejected" ? changed.some((name) => name !== "paused") : isNewSource;
}

function audit(
  tx: Transaction,
  actor: Actor,
  row: Rows.Repository,
  before: RepositorySettings,
  changed: Changed[],
): Promise<void> {
  const subjectId = row.id;
  if (changed.join() === "paused") {
    const summary = `${row.paused ? "Paused" : "Resumed"} ${row.name}`;
    return recordAudit(tx, actor, {
      action: row.paused ? "repository.pause" : "repository.resume",
      subjectId,
      summary,
    });
  }

  const after = settingsOf(row);
  const details = changed
    .filter((name) => name !== "credentials")
    .map((name) => [name, { from: before[name], to: after[name] }]);
  const summary = `Changed ${row.name}: ${changed.join(", ")}`;
  return recordAudit(tx, actor, {
    action: "repository.update",
    subjectId,
    summary,
    details: Object.fromEntries(details),
  });
}
