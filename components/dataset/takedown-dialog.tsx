import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField, TextAreaField } from "@/components/ui/field";
import { api } from "@/lib/client/api";
import { useSeen } from "@/lib/client/use-seen";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";
import { useCopyChoice } from "./copy-choice";

interface TakedownDialogProps {
  review: StaffDatasetDetail;
  onDone: () => void;
  onClose: () => void;
}

/** For a dataset that is down already, it offers the erasure alone. */
export function TakedownDialog({
  review: { id, etag, takenDown },
  onDone,
  onClose,
}: TakedownDialogProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  const copies = useCopyChoice(
    id,
    takenDown ? t("curation.takedown.eraseCopies") : t("curation.takedown.alsoCopies"),
  );

  async function takeDown(form: FormData): Promise<void> {
    const erase = takenDown || form.has("erase");
    await api.post(
      `/datasets/${id}/takedown`,
      { reason: form.get("reason"), erase, copies: await copies.chosen(form) },
      seen,
    );
    onDone();
  }

  return (
    <Confirm
      danger
      title={takenDown ? t("curation.takedown.eraseQuestion") : t("curation.takedown.question")}
      confirmLabel={takenDown ? t("curation.erase") : t("curation.takeDown")}
      onConfirm={takeDown}
      onClose={onClose}
    >
      <p>{takenDown ? t("curation.takedown.eraseEffect") : t("curation.takedown.effect")}</p>
      {copies.boxes}
      <TextAreaField
        label={t("staff.reason")}
        name="reason"
        rows={3}
        maxLength={2000}
        required
        hint={t("curation.takedown.reasonHint")}
      />
      {!takenDown && <CheckboxField name="erase" label={t("curation.takedown.alsoErase")} />}
    </Confirm>
  );
}
