import { BookText, Pencil, RefreshCw, Settings2, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { TableView } from "@/lib/model/table";
import { ReadingDialog } from "./reading-dialog";

export function TableActions({ table, onDropped }: { table: TableView; onDropped?: () => void }): ReactNode {
  const { id, title, dataset, state } = table;
  const [dialog, setDialog] = useState<"reading" | "drop">();
  const close = (): void => setDialog(undefined);
  const reimport = useAction(() => api.post("/tables/reimport", { ids: [id] }), {
    onSuccess: () => toast(`Queued ${title}.`),
    onError: toastError,
  });

  return (
    <div className="flex items-center gap-1">
      <Button size="sm" busy={reimport.isPending} onClick={() => reimport.mutate()}>
        <RefreshCw /> Re-import
      </Button>
      <Menu label={`More actions for ${title}`}>
        <MenuItem onSelect={() => setDialog("reading")}>
          <Settings2 /> Choose how to read it
        </MenuItem>
        <MenuItem href={`/datastore/status/${id}#dictionary`} disabled={!table.current}>
          <BookText /> Edit the dictionary
        </MenuItem>
        {dataset?.handMade && (
          <MenuItem href={`/datasets/new?edit=${dataset.id}`}>
            <Pencil /> Edit the dataset
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem danger disabled={state === "dropped"} onSelect={() => setDialog("drop")}>
          <Trash2 /> Drop the table
        </MenuItem>
      </Menu>

      {dialog === "reading" && <ReadingDialog table={table} onClose={close} />}
      <Confirm
        open={dialog === "drop"}
        title={`Drop ${title}?`}
        confirmLabel="Drop the table"
        danger
        onClose={close}
        onConfirm={() => api.post("/tables/drop", { ids: [id] }).then(onDropped)}
      >
        <p>
          Queries of this table will fail from now on.{" "}
          {dataset
            ? "The dataset, its link and the dictionary stay, and Re-import brings the table back."
            : "It belongs to no dataset, so it is deleted for good, with its dictionary."}
        </p>
      </Confirm>
    </div>
  );
}
