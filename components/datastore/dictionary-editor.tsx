import { useQuery } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { Pagination } from "@/components/ui/pagination";
import { Loaded } from "@/components/ui/states";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { Dictionary, DictionaryField, TableDictionaryView } from "@/lib/model/dictionary";
import type { Column } from "@/lib/model/table";
import { DictionaryUpload } from "./dictionary-upload";
import { FieldEditor } from "./field-editor";

const COLUMNS_AT_ONCE = 50;

const SOURCES = {
  none: "Types were worked out from the values. Declare one to overrule that.",
  own: "This table has a dictionary of its own.",
  linked:
    "From the dictionary that the distribution links to. Saving makes a copy that no longer follows it.",
  site: "From the site's dictionary. Saving makes a copy that no longer follows it.",
};

/** By column name. */
type Edits = Map<string, Partial<DictionaryField>>;

export function DictionaryEditor({ tableId, columns }: { tableId: string; columns: Column[] }): ReactNode {
  const path = `/tables/${tableId}/dictionary`;
  const query = useQuery({
    queryKey: [path, columns.map((column) => column.name)],
    queryFn: () => api.get<TableDictionaryView>(path),
  });
  const [edits, setEdits] = useState<Edits>(new Map());
  const [offset, setOffset] = useState(0);
  const [dialog, setDialog] = useState<"upload" | "remove">();
  const close = (): void => setDialog(undefined);
  const save = useAction((dictionary: Dictionary) => api.put(path, { dictionary }), {
    onSuccess() {
      setEdits(new Map());
      toast("Saved the dictionary. It is being applied.");
    },
    onError: toastError,
  });

  function editor(view: TableDictionaryView): ReactNode {
    const fieldOf = (index: number): DictionaryField | undefined =>
      view.dictionary?.fields[view.fieldOfColumn[index] ?? -1];
    const fields = columns.map(({ name }, index) => ({ name, ...fieldOf(index), ...edits.get(name) }));
    // Fields for columns that this version lacks are kept: a later file may have them again.
    const spare =
      view.source === "site"
        ? []
        : (view.dictionary?.fields ?? []).filter((_, place) => !view.fieldOfColumn.includes(place));
    const dictionary = { ...view.dictionary, fields: [...fields, ...spare] };

    return (
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(dictionary);
        }}
      >
        <ul className="divide-y">
          {columns.slice(offset, offset + COLUMNS_AT_ONCE).map((column, index) => (
            <FieldEditor
              key={column.name}
              column={column}
              field={fields[offset + index] ?? { name: column.name }}
              onChange={(change) =>
                setEdits(new Map(edits).set(column.name, { ...edits.get(column.name), ...change }))
              }
            />
          ))}
        </ul>
        <Pagination
          label="Columns"
          total={columns.length}
          limit={COLUMNS_AT_ONCE}
          offset={offset}
          onChange={setOffset}
        />
        <div className="flex flex-wrap items-center gap-2 border-t px-4 py-3 sm:px-5">
          <Button type="submit" variant="primary" disabled={edits.size === 0} busy={save.isPending}>
            Save and apply
          </Button>
          <Button onClick={() => setDialog("upload")}>
            <Upload /> Upload
          </Button>
          <a
            className={buttonClass()}
            download="table-schema.json"
            href={`data:application/json,${encodeURIComponent(JSON.stringify(dictionary, null, 2))}`}
          >
            <Download /> Download
          </a>
          {view.source === "own" && (
            <Button variant="ghost" className="text-danger" onClick={() => setDialog("remove")}>
              Remove
            </Button>
          )}
          {spare.length > 0 && (
            <p className="text-muted w-full text-sm wrap-anywhere">
              These fields name no column: {spare.map((field) => field.name).join(", ")}.
            </p>
          )}
        </div>
      </form>
    );
  }

  return (
    <div id="dictionary">
      <Card title="Data dictionary" description={query.data && SOURCES[query.data.source ?? "none"]} flush>
        <Loaded query={query}>{editor}</Loaded>
      </Card>
      {dialog === "upload" && <DictionaryUpload title="Upload a dictionary" path={path} onClose={close} />}
      <Confirm
        open={dialog === "remove"}
        title="Remove this table's dictionary?"
        confirmLabel="Remove it"
        danger
        onConfirm={() => api.delete(path)}
        onClose={close}
      >
        <p>Its titles, descriptions and types are deleted. The rows stay.</p>
      </Confirm>
    </div>
  );
}
