import { useQuery } from "@tanstack/react-query";
import { BookText } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import type { DictionaryView } from "@/lib/model/dictionary";
import { DictionaryUpload } from "./dictionary-upload";

const PATH = "/datastore/dictionary";

export function SiteDictionary(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data } = useQuery({
    queryKey: [PATH],
    queryFn: () => api.get<DictionaryView>(PATH),
    enabled: isOpen,
  });
  const remove = useAction(() => api.delete(PATH), { onError: toastError });
  const names = data?.dictionary?.fields.map((field) => field.name);

  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <BookText /> Site dictionary
      </Button>
      {isOpen && (
        <DictionaryUpload title="Site dictionary" path={PATH} onClose={() => setOpen(false)}>
          <p className="text-muted">
            It applies, by column name, to every table that has no dictionary of its own.
          </p>
          {names && (
            <Notice
              title={`In use, with ${plural(names.length, "field")}`}
              actions={
                <Button size="sm" busy={remove.isPending} onClick={() => remove.mutate()}>
                  Remove it
                </Button>
              }
            >
              <span className="line-clamp-3 wrap-anywhere">{names.join(", ")}</span>
            </Notice>
          )}
        </DictionaryUpload>
      )}
    </>
  );
}
