import type { Actor } from "@/lib/model/actor";
import type { NotificationKind } from "@/lib/model/notifications";

export const ROLE_NAMES: Record<Actor["role"], string> = {
  admin: "Administrator",
  publisher: "Publisher",
  visitor: "No role yet",
};

export const KIND_NAMES: Record<NotificationKind, string> = {
  "job-failed": "A harvest fails",
  "withdrawals-held": "Withdrawals are held",
  "repository-submitted": "A repository awaits review",
  "repository-verdict": "A repository is accepted or rejected",
  "account-waiting": "Someone waits for a role",
  digest: "Daily digest of waiting datasets",
  "job-finished": "Every finished harvest",
};
