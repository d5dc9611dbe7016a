import {
  Archive,
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePause,
  CirclePlus,
  CircleX,
  Clock,
  Eye,
  Hand,
  LoaderCircle,
  type LucideIcon,
  Pencil,
  SkipForward,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "./badge";
import type { Tone } from "./tone";

const look = (label: string, tone: Tone, icon: LucideIcon) => ({ label, tone, icon });

/** The one vocabulary: a status has the same word, colour and icon on every page. */
export const STATUSES = {
  // Jobs
  queued: look("Queued", "neutral", Clock),
  running: look("Running", "info", LoaderCircle),
  succeeded: look("Succeeded", "success", CircleCheck),
  partial: look("Finished with errors", "warning", TriangleAlert),
  failed: look("Failed", "danger", CircleX),
  cancelled: look("Cancelled", "neutral", Ban),
  // Repositories
  healthy: look("Healthy", "success", CircleCheck),
  idle: look("Not harvested yet", "neutral", CircleDashed),
  paused: look("Paused", "neutral", CirclePause),
  deleted: look("Deleted", "neutral", Trash2),
  // Datasets, and repositories under review
  pending: look("Awaiting review", "warning", Eye),
  published: look("Published", "success", CircleCheck),
  rejected: look("Rejected", "danger", Ban),
  withdrawn: look("Withdrawn", "neutral", Archive),
  held: look("Withdrawal held", "warning", Hand),
  "taken-down": look("Taken down", "danger", Ban),
  // A job's records
  added: look("Added", "success", CirclePlus),
  updated: look("Updated", "info", Pencil),
  unchanged: look("Unchanged", "neutral", CircleMinus),
  skipped: look("Skipped", "neutral", SkipForward),
  // Tables and their steps
  waiting: look("Waiting", "neutral", Clock),
  done: look("Done", "success", CircleCheck),
  ready: look("Ready", "success", CircleCheck),
  dropped: look("Dropped", "neutral", Trash2),
};

type StatusName = keyof typeof STATUSES;

/** `label` gives a more exact word, such as "Downloading" for "running". */
export function Status({ status, label }: { status: StatusName; label?: string }): ReactNode {
  const { icon: Icon, tone, label: word } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon className={status === "running" ? "animate-spin" : undefined} />
      {label ?? word}
    </Badge>
  );
}
