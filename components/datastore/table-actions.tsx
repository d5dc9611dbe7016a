import { BookText, Pencil, RefreshCw, Settings2, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { TableView } from "@/lib/model/table/table";
import { DropDialog } from "./drop-dialog";
import { ReadingDialog } from "./reading-dialog";

export function TableActions({ table, onDropped }: { table: TableView; onDropped?: () => void }): ReactNode {
  const t = useTranslations();
  const { id, title, dataset, state, etag } = table;
  const [dialog, setDialog] = useState<"reading" | "drop">();
  const close = (): void => setDialog(undefined);
  const reimport = useAction(() => api.post("/tables/reimport", { ids: [id] }, etag), {
    onSuccess: () => toast(t("staff.queuedNamed", { name: title })),
    onError: toastError,
  });

  return (
    <div className="flex items-center gap-1">
      <Button size="sm" busy={reimport.isPending} onClick={() => reimport.mutate()}>
        <RefreshCw /> {t("staff.reImport")}
      </Button>
      <Menu label={t("staff.moreActionsFor", { name: title })}>
        <MenuItem onSelect={() => setDialog("reading")}>
          <Settings2 /> {t("datastore.chooseReading")}
        </MenuItem>
        <MenuItem href={`/datastore/status/${id}#dictionary`} disabled={!table.current}>
          <BookText /> {t("datastore.actions.editDictionary")}
        </MenuItem>
        {dataset?.handMade && (
          <MenuItem href={`/datasets/new?edit=${dataset.id}`}>
            <Pencil /> {t("datastore.actions.editDataset")}
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem danger disabled={state === "dropped"} onSelect={() => setDialog("drop")}>
          <Trash2 /> {t("datastore.dropTable")}
        </MenuItem>
      </Menu>

      {dialog === "reading" && <ReadingDialog table={table} onClose={close} />}
      {dialog === "drop" && <DropDialog table={table} onDropped={onDropped} onClose={close} />}
    </div>
  );
}
