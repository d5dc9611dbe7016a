import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/client/api";
import { useSeen } from "@/lib/client/use-seen";
import type { TableView } from "@/lib/model/table/table";

interface Props {
  table: TableView;
  onDropped?: () => void;
  onClose: () => void;
}

export function DropDialog({ table, onDropped, onClose }: Props): ReactNode {
  const t = useTranslations();
  const { id, title, dataset, current, outdated, problem, steps } = table;
  const seen = useSeen(table.etag);
  const failure = steps.download === "failed" && problem?.message;

  return (
    <Confirm
      title={t("datastore.drop.question", { title })}
      confirmLabel={t("datastore.dropTable")}
      danger
      onClose={onClose}
      onConfirm={() => api.post("/tables/drop", { ids: [id] }, seen).then(onDropped)}
    >
      <p>
        {t("datastore.drop.effect")}{" "}
        {dataset ? t("datastore.drop.datasetStays") : t("datastore.drop.deletedForGood")}
      </p>
      {current && (failure || outdated) && (
        <Notice quiet tone="warning" title={t("datastore.drop.lastCopy")}>
          {failure || t("datastore.drop.fileChanged")} {t("datastore.drop.exportFirst")}
        </Notice>
      )}
    </Confirm>
  );
}
