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
  Undo2,
} from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "./badge";
import type { Tone } from "./tone";

const look = (tone: Tone, icon: LucideIcon) => ({ tone, icon });

/** The one vocabulary: a status has the same word, colour and icon on every page. */
export const STATUSES = {
  // Jobs
  queued: look("neutral", Clock),
  running: look("info", LoaderCircle),
  succeeded: look("success", CircleCheck),
  partial: look("warning", TriangleAlert),
  failed: look("danger", CircleX),
  cancelled: look("neutral", Ban),
  undone: look("neutral", Undo2),
  // Repositories
  healthy: look("success", CircleCheck),
  idle: look("neutral", CircleDashed),
  paused: look("neutral", CirclePause),
  deleted: look("neutral", Trash2),
  // Datasets, and repositories under review
  pending: look("warning", Eye),
  published: look("success", CircleCheck),
  rejected: look("danger", Ban),
  withdrawn: look("neutral", Archive),
  held: look("warning", Hand),
  "taken-down": look("danger", Ban),
  // A job's records
  added: look("success", CirclePlus),
  updated: look("info", Pencil),
  unchanged: look("neutral", CircleMinus),
  skipped: look("neutral", SkipForward),
  // Tables and their steps
  waiting: look("neutral", Clock),
  done: look("success", CircleCheck),
  ready: look("success", CircleCheck),
  dropped: look("neutral", Trash2),
};

type StatusName = keyof typeof STATUSES;

/** `label` gives a more exact word, such as "Downloading" for "running". */
export function Status({ status, label }: { status: StatusName; label?: string }): ReactNode {
  const t = useTranslations();
  const { icon: Icon, tone } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon className={status === "running" ? "animate-spin" : undefined} />
      {label ?? t(`terms.statuses.${status}`)}
    </Badge>
  );
}
