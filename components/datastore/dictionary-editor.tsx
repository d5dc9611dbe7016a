import { useQuery } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Pagination } from "@/components/ui/pagination";
import { Refusal } from "@/components/ui/refusal";
import { Loaded } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { useSeen } from "@/lib/client/use-seen";
import type { Dictionary, DictionaryField, TableDictionaryView } from "@/lib/model/table/dictionary";
import type { Column } from "@/lib/model/table/table";
import { RemoveDialog, UploadDialog } from "./dictionary-dialogs";
import { FieldEditor } from "./field-editor";

const COLUMNS_AT_ONCE = 50;

/** By column name. */
type Edits = Map<string, Partial<DictionaryField>>;

export function DictionaryEditor({ tableId, columns }: { tableId: string; columns: Column[] }): ReactNode {
  const t = useTranslations();
  const path = `/tables/${tableId}/dictionary`;
  const query = useQuery({
    queryKey: [path, columns.map((column) => column.name)],
    queryFn: () => api.get<TableDictionaryView>(path),
  });
  return (
    <div id="dictionary">
      <Card
        title={t("common.dataDictionary")}
        description={query.data && t(`datastore.dictionaries.sources.${query.data.source ?? "none"}`)}
        flush
      >
        <Loaded query={query}>{(view) => <Fields path={path} view={view} columns={columns} />}</Loaded>
      </Card>
    </div>
  );
}

/** A field for each column, then those for columns that this version lacks: a later file may have them again. */
function edited(view: TableDictionaryView, columns: Column[], edits: Edits): Dictionary {
  const stored = view.dictionary?.fields ?? [];
  const fields = columns.map(({ name }, index) => ({
    name,
    ...stored[view.fieldOfColumn[index] ?? -1],
    ...edits.get(name),
  }));
  const spare =
    view.source === "site" ? [] : stored.filter((_, place) => !view.fieldOfColumn.includes(place));
  return { ...view.dictionary, fields: [...fields, ...spare] };
}

function Fields({
  path,
  view,
  columns,
}: {
  path: string;
  view: TableDictionaryView;
  columns: Column[];
}): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const seen = useSeen(view.etag);
  const [edits, setEdits] = useState<Edits>(new Map());
  const [offset, setOffset] = useState(0);
  const [dialog, setDialog] = useState<"upload" | "remove">();
  const dictionary = edited(view, columns, edits);
  const spare = dictionary.fields.slice(columns.length);
  const dialogProps = { path, etag: view.etag, onClose: () => setDialog(undefined) };

  const save = useAction(
    async () => {
      // The whole dictionary is sent, so the edits are laid over what a colleague may have saved.
      const latest = await api.get<TableDictionaryView>(path);
      await api.put(path, { dictionary: edited(latest, columns, edits) }, seen);
    },
    {
      onSuccess() {
        setEdits(new Map());
        toast(t("datastore.dictionarySaved"));
      },
    },
  );

  function edit(name: string, change: Partial<DictionaryField>): void {
    // Until the first edit, the fields show whatever was loaded last.
    if (edits.size === 0) seen.advance(view.etag);
    setEdits(new Map(edits).set(name, { ...edits.get(name), ...change }));
  }

  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <ul className="divide-y">
          {columns.slice(offset, offset + COLUMNS_AT_ONCE).map((column, index) => (
            <FieldEditor
              key={column.name}
              column={column}
              field={dictionary.fields[offset + index] ?? { name: column.name }}
              onChange={(change) => edit(column.name, change)}
            />
          ))}
        </ul>
        <Pagination
          label={t("datastore.dictionaries.columns")}
          total={columns.length}
          limit={COLUMNS_AT_ONCE}
          offset={offset}
          onChange={setOffset}
        />
        <div className="flex flex-wrap items-center gap-2 border-t px-4 py-3 sm:px-5">
          {save.error && (
            <div className="mb-1 w-full">
              <Refusal error={save.error} />
            </div>
          )}
          <Button type="submit" variant="primary" disabled={edits.size === 0} busy={save.isPending}>
            {t("datastore.dictionaries.saveAndApply")}
          </Button>
          <Button onClick={() => setDialog("upload")}>
            <Upload /> {t("datastore.dictionaries.upload")}
          </Button>
          <a
            className={buttonClass()}
            download="table-schema.json"
            href={`data:application/json,${encodeURIComponent(JSON.stringify(dictionary, null, 2))}`}
          >
            <Download /> {t("common.download")}
          </a>
          {view.source === "own" && (
            <Button variant="ghost" className="text-danger" onClick={() => setDialog("remove")}>
              {t("staff.remove")}
            </Button>
          )}
          {spare.length > 0 && (
            <p className="text-muted w-full text-sm wrap-anywhere">
              {t("datastore.dictionaries.spareFields", {
                names: format.list(spare.map((field) => field.name)),
              })}
            </p>
          )}
        </div>
      </form>
      {dialog === "upload" && <UploadDialog {...dialogProps} />}
      {dialog === "remove" && <RemoveDialog {...dialogProps} />}
    </>
  );
}
