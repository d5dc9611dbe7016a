import { useQuery } from "@tanstack/react-query";
import { BookText } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { useSeen } from "@/lib/client/use-seen";
import type { DictionaryView } from "@/lib/model/table/dictionary";
import { DictionaryUpload } from "./dictionary-upload";

const PATH = "/datastore/dictionary";

export function SiteDictionary(): ReactNode {
  const t = useTranslations();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <BookText /> {t("datastore.dictionaries.siteDictionary")}
      </Button>
      {isOpen && <SiteDictionaryDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function SiteDictionaryDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const query = useQuery({ queryKey: [PATH], queryFn: () => api.get<DictionaryView>(PATH), gcTime: 0 });
  return (
    <Dialog title={t("datastore.dictionaries.siteDictionary")} onClose={onClose}>
      <Loaded query={query}>{(view) => <SiteDictionaryForm view={view} onClose={onClose} />}</Loaded>
    </Dialog>
  );
}

function SiteDictionaryForm({ view, onClose }: { view: DictionaryView; onClose: () => void }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const seen = useSeen(view.etag);
  const remove = useAction(() => api.delete(PATH, {}, seen), { onError: toastError });
  const names = view.dictionary?.fields.map((field) => field.name);

  return (
    <DictionaryUpload path={PATH} seen={seen} onClose={onClose}>
      <p className="text-muted">{t("datastore.dictionaries.siteEffect")}</p>
      {names && (
        <Notice
          title={t("datastore.dictionaries.siteInUse", { count: names.length })}
          actions={
            <Button size="sm" busy={remove.isPending} onClick={() => remove.mutate()}>
              {t("datastore.removeIt")}
            </Button>
          }
        >
          <span className="line-clamp-3 wrap-anywhere">{format.list(names)}</span>
        </Notice>
      )}
    </DictionaryUpload>
  );
}
