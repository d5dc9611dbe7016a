import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { api } from "@/lib/client/api";
import { useSeen } from "@/lib/client/use-seen";
import { DictionaryUpload } from "./dictionary-upload";

interface Props {
  /** The place of a table's dictionary in the API. */
  path: string;
  etag: string;
  onClose: () => void;
}

export function UploadDialog({ path, etag, onClose }: Props): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  return (
    <Dialog title={t("datastore.dictionaries.uploadTitle")} onClose={onClose}>
      <DictionaryUpload path={path} seen={seen} onClose={onClose} />
    </Dialog>
  );
}

export function RemoveDialog({ path, etag, onClose }: Props): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  return (
    <Confirm
      title={t("datastore.dictionaries.removeQuestion")}
      confirmLabel={t("datastore.removeIt")}
      danger
      onConfirm={() => api.delete(path, {}, seen)}
      onClose={onClose}
    >
      <p>{t("datastore.dictionaries.removeEffect")}</p>
    </Confirm>
  );
}
