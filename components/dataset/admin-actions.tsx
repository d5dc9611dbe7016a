"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { TextAreaField } from "@/components/ui/field";
import { toast, toastError } from "@/components/ui/toast";
import { api, ApiError, type Seen } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { useSeen } from "@/lib/client/use-seen";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import type { DecisionAction, DecisionView, StaffDatasetDetail } from "@/lib/model/dataset/review";
import { OverrideEditor } from "./override-editor";
import { TakedownDialog } from "./takedown-dialog";

interface AdminActionsProps {
  review: StaffDatasetDetail;
  /** The revision shown, without its overrides. */
  source: DatasetDocument;
}

export function AdminActions({ review, source }: AdminActionsProps): ReactNode {
  const t = useTranslations();
  const { id, etag, pending, held, rejection, status, takenDown, erased } = review;
  const router = useRouter();
  const [dialog, setDialog] = useState<"reject" | "override" | "takedown">();
  const close = (): void => setDialog(undefined);
  const redraw = (): void => router.refresh();

  function refused(error: Error): void {
    toastError(error);
    if (error instanceof ApiError && error.status > 0) redraw();
  }
  const undo = useAction((made: DecisionView) => api.post(`/decisions/${made.id}/undo`, {}, made.etag), {
    onSuccess: redraw,
    onError: refused,
  });

  async function decide(action: DecisionAction, shown: string | Seen, reason?: string): Promise<void> {
    const decision = await api.post<DecisionView>(`/datasets/${action}`, { ids: [id], reason }, shown);
    redraw();
    if (decision.changed === 0) return toast(t("curation.noLongerApplies"), { tone: "danger" });
    toast(t(`curation.decided.${action}`), {
      action: { label: t("staff.undo"), onClick: () => undo.mutate(decision) },
    });
  }
  const quick = useAction((action: DecisionAction) => decide(action, etag), { onError: refused });

  const decision = (action: DecisionAction, label: string, variant?: "primary"): ReactNode => (
    <Button size="sm" variant={variant} disabled={quick.isPending} onClick={() => quick.mutate(action)}>
      {label}
    </Button>
  );
  const opener = (name: typeof dialog, label: string): ReactNode => (
    <Button size="sm" onClick={() => setDialog(name)}>
      {label}
    </Button>
  );

  return (
    <>
      {pending && decision("approve", t("staff.approve"), "primary")}
      {pending && opener("reject", t("staff.reject"))}
      {rejection && status !== "withdrawn" && decision("approve", t("curation.approveAfterAll"))}
      {held && decision("confirm-withdrawal", t("curation.withdraw"))}
      {held && decision("dismiss-withdrawal", t("curation.keep"))}
      {!takenDown && opener("override", t("curation.overrideFields"))}
      {!erased && opener("takedown", takenDown ? t("curation.erase") : t("curation.takeDown"))}

      {dialog === "reject" && (
        <RejectDialog
          review={review}
          onReject={(seen, reason) => decide("reject", seen, reason)}
          onClose={close}
        />
      )}
      {dialog === "override" && (
        <OverrideEditor source={source} review={review} onDone={redraw} onClose={close} />
      )}
      {dialog === "takedown" && <TakedownDialog review={review} onDone={redraw} onClose={close} />}
    </>
  );
}

interface RejectDialogProps {
  review: StaffDatasetDetail;
  onReject: (seen: Seen, reason: string | undefined) => Promise<void>;
  onClose: () => void;
}

function RejectDialog({ review: { etag, pending }, onReject, onClose }: RejectDialogProps): ReactNode {
  const t = useTranslations();
  const seen = useSeen(etag);
  return (
    <Confirm
      danger
      title={pending === "changed" ? t("curation.rejectChangeQuestion") : t("curation.rejectDatasetQuestion")}
      confirmLabel={t("staff.reject")}
      onConfirm={(form) => onReject(seen, String(form.get("reason")) || undefined)}
      onClose={onClose}
    >
      <TextAreaField
        label={t("staff.reason")}
        name="reason"
        rows={3}
        maxLength={2000}
        hint={t("curation.reasonHint")}
      />
    </Confirm>
  );
}
