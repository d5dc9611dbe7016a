import { recordAudit } from "@/lib/audit/record-audit";
import { type Rows, transaction, type Transaction } from "@/lib/db";
import { wakeFollower } from "@/lib/follower/follow";
import { cancelLiveJob } from "@/lib/jobs/cancel-job";
import { eligibleAfterEdit, FORGET_SOURCE, FORGET_WATERMARK } from "@/lib/jobs/schedule";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { IfMatch } from "@/lib/model/etag";
import type { RepositoryChange, RepositorySettings, RepositoryView } from "@/lib/model/repository/repository";
import { checkOptions, checkScope } from "../check-options";
import { refuseCopy, sourceKey } from "../copies";
import type { RepositoryDraft } from "../draft-repository";
import { takeLiveRepository } from "../find-repository";
import { getRepository } from "../read/list-repositories";
import { readAddress } from "../read-address";
import { queryNames, sealCredentials } from "../stored-credentials";
import {
  changedSettings,
  checkMayChange,
  columnsOf,
  type SettingName,
  settingsOf,
  withChanges,
} from "../stored-settings";
import { announceSubmission } from "./announce";

type Changed = SettingName | "credentials";

/** What an administrator accepted: which records the source will be asked for. */
const SOURCE: Changed[] = ["url", "protocol", "options"];
/** What may have been the cause of a failed run. */
const MAY_MEND: Changed[] = [...SOURCE, "credentials", "delayMs", "userAgent"];

export async function updateRepository(
  actor: Actor,
  change: RepositoryChange,
  ifMatch?: IfMatch,
): Promise<RepositoryView> {
  await editRepository(actor, change, ifMatch);
  return getRepository(actor, change);
}

export function editRepository(actor: Actor, change: RepositoryChange, ifMatch?: IfMatch): Promise<void> {
  return transaction(async (tx) => {
    const row = await takeLiveRepository(tx, actor, "repository.edit", change.id, ifMatch);
    const edit = await prepareEdit(row, change);
    checkMayChange(actor, changedSettings(settingsOf(row), edit.settings));
    const edited = { ...row, ...columnsOf(edit.settings) };
    // Copies that an organisation already has must stay editable, so only a change of source is checked.
    if (sourceKey(edited) !== sourceKey(row)) await refuseCopy(tx, edited);
    await storeEdit(tx, actor, row, edit);
  });
}

type Edit = Pick<RepositoryDraft, "settings" | "credentials">;

export async function prepareEdit(row: Rows.Repository, change: Omit<RepositoryChange, "id">): Promise<Edit> {
  const before = settingsOf(row);
  const address = change.url === undefined ? { url: row.url, credentials: [] } : readAddress(change.url);
  const settings = withChanges(before, {
    ...change,
    url: address.url,
    options: await optionsAfter(before, change),
  });
  if (changedSettings(before, settings).some((name) => SOURCE.includes(name))) await checkScope(settings);
  const credentials = sealCredentials({
    saved: new URL(settings.url).origin === new URL(row.url).origin ? row.credentials : null,
    given: change.credentials,
    lifted: address.credentials,
  });
  return { settings, credentials };
}

export async function storeEdit(
  tx: Transaction,
  actor: Actor,
  row: Rows.Repository,
  { settings, credentials }: Edit,
): Promise<void> {
  const before = settingsOf(row);
  const changed: Changed[] = changedSettings(before, settings);
  if (credentials !== row.credentials) changed.push("credentials");
  if (changed.length === 0) return;

  // Credentials sent as query parameters are part of the URL, so their names belong to what was reviewed.
  const isNewSource =
    changed.some((name) => SOURCE.includes(name)) || queryNames(credentials) !== queryNames(row.credentials);
  const eligibleAt = await eligibleAfterEdit(tx, row, {
    frequency: changed.includes("frequency") ? settings.frequency : undefined,
    mayMend: changed.some((name) => MAY_MEND.includes(name)),
  });
  if (isNewSource) await cancelLiveJob(tx, actor, row.id);

  const resubmits = needsReview(actor, row, changed, isNewSource);
  const updated = await tx.repository.update({
    where: { id: row.id },
    data: {
      ...columnsOf(settings),
      credentials,
      eligibleAt,
      // Other credentials may be shown other records, and either change may be the mend for its failures.
      ...(changed.includes("credentials") && { ...FORGET_WATERMARK, failures: 0 }),
      ...(isNewSource && { ...FORGET_SOURCE, failures: 0 }),
      ...(resubmits && { state: "pending", rejectionReason: null }),
    },
  });

  if (changed.includes("importTables")) await wakeFollower(tx);
  await audit(tx, actor, updated, before, changed);
  if (resubmits) await announceSubmission(tx, actor, updated);
}

/** One protocol's options mean nothing to another, so they do not carry over. */
async function optionsAfter(
  before: RepositorySettings,
  change: Partial<RepositorySettings>,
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
  if (can(actor, "repository.accept") || state === "pending") return false;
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
    const summary = row.paused
      ? message("repositories.audit.paused", { name: row.name })
      : message("repositories.audit.resumed", { name: row.name });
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
  const summary = message("repositories.audit.changed", { name: row.name, fields: changed });
  return recordAudit(tx, actor, {
    action: "repository.update",
    subjectId,
    summary,
    details: Object.fromEntries(details),
  });
}
