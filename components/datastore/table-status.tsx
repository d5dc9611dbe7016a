import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Status } from "@/components/ui/status";
import type { Translate } from "@/lib/client/translate";
import type { TableState } from "@/lib/model/table/table";

type State = TableState | "done";

/** What is held here is a version, not a withdrawal. */
export function labelOf(t: Translate, state: State): string {
  return state === "held" ? t("datastore.heldState") : t(`terms.statuses.${state}`);
}

export function TableStatus({ state }: { state: State }): ReactNode {
  const t = useTranslations();
  return <Status status={state} label={labelOf(t, state)} />;
}
