"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField, TextAreaField } from "@/components/ui/field";
import { toast, toastError } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import type { DatasetDocument } from "@/lib/model/dataset";
import type { DecisionAction, DecisionView, StaffDatasetDetail } from "@/lib/model/review";
import { OverrideEditor } from "./override-editor";

const DONE: Record<DecisionAction, string> = {
  approve: "Approved.",
  reject: "Rejected.",
  "confirm-withdrawal": "Withdrawn.",
  "dismiss-withdrawal": "Kept in the catalog.",
};

interface AdminActionsProps {
  review: StaffDatasetDetail;
  /** The revision shown, without its overrides. */
  source: DatasetDocument;
}

export function AdminActions({ review, source }: AdminActionsProps): ReactNode {
  const { id, asOf, pending, held } = review;
  const router = useRouter();
  const queries = useQueryClient();
  const [dialog, setDialog] = useState<"reject" | "override" | "takedown">();
  const close = (): void => setDialog(undefined);

  function redraw(): void {
    void queries.invalidateQueries();
    router.refresh();
  }

  async function decide(action: DecisionAction, reason?: string): Promise<void> {
    const decision = await api.post<DecisionView>(`/datasets/${action}`, { ids: [id], asOf, reason });
    redraw();
    if (decision.changed === 0) {
      return toast("The dataset changed after this page was loaded. Look at it again.", { tone: "danger" });
    }
    const undo = (): void => void api.post(`/decisions/${decision.id}/undo`).then(redraw, toastError);
    toast(DONE[action], { action: { label: "Undo", onClick: undo } });
  }

  const quick = useMutation({ mutationFn: (action: DecisionAction) => decide(action), onError: toastError });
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
      {pending && decision("approve", "Approve", "primary")}
      {pending && opener("reject", "Reject")}
      {held && decision("confirm-withdrawal", "Withdraw")}
      {held && decision("dismiss-withdrawal", "Keep")}
      {opener("override", "Override fields")}
      {opener("takedown", "Take down")}

      <Confirm
        open={dialog === "reject"}
        onClose={close}
        title={pending === "changed" ? "Reject this change?" : "Reject this dataset?"}
        confirmLabel="Reject"
        danger
        onConfirm={(form) => decide("reject", String(form.get("reason")) || undefined)}
      >
        <TextAreaField label="Reason" name="reason" rows={3} maxLength={2000} hint="The publisher sees it." />
      </Confirm>

      {dialog === "override" && (
        <OverrideEditor
          source={source}
          overrides={review.overrides}
          onClose={close}
          onSave={async (overrides) => {
            await api.put(`/datasets/${id}/overrides`, { overrides });
            redraw();
            toast("Overrides saved.");
          }}
        />
      )}

      <Confirm
        open={dialog === "takedown"}
        onClose={close}
        title="Take this dataset down?"
        confirmLabel="Take down"
        danger
        onConfirm={async (form) => {
          await api.post(`/datasets/${id}/takedown`, {
            reason: form.get("reason"),
            erase: form.has("erase"),
          });
          redraw();
        }}
      >
        <p>It leaves every page, feed and table at once. No harvest, undo or restore brings it back.</p>
        <TextAreaField
          label="Reason"
          name="reason"
          rows={3}
          maxLength={2000}
          required
          hint="It goes in the audit log."
        />
        <CheckboxField name="erase" label="Also erase its revisions, original records and tables" />
      </Confirm>
    </>
  );
}
