import { useQueryClient } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { formatNumber } from "@/lib/client/format";
import { useRelinkOffers } from "@/lib/client/review";
import type { RelinkOffer } from "@/lib/model/review";
import { datasets } from "./wording";

const CLUES: Record<RelinkOffer["matchedBy"], string> = {
  doi: "Same DOI",
  "landing-page": "Same web page",
  title: "Same title",
};

/** Offers to join lost datasets to the records that seem to be them under new identifiers. */
export function RelinkNotice({ repositoryId }: { repositoryId: string }): ReactNode {
  const client = useQueryClient();
  const { data: offers } = useRelinkOffers(repositoryId);
  const [isOpen, setOpen] = useState(false);
  if (!offers?.total) return null;

  async function relink(form: FormData): Promise<void> {
    const ids = form.getAll("id");
    if (ids.length === 0) throw new Error("Choose at least one dataset.");
    const { relinked } = await api.post<{ relinked: number }>(`/repositories/${repositoryId}/relink`, {
      ids,
    });
    toast(`Re-linked ${datasets(relinked)}.`);
    await client.invalidateQueries();
  }

  return (
    <>
      <Notice
        className="mb-1 w-full"
        actions={
          <Button size="sm" onClick={() => setOpen(true)}>
            Review re-links
          </Button>
        }
      >
        The source seems to list {datasets(offers.total)} under a new identifier.
      </Notice>
      <Confirm
        wide
        open={isOpen}
        title="Re-link datasets"
        confirmLabel="Re-link"
        onConfirm={relink}
        onClose={() => setOpen(false)}
      >
        <p>
          A re-linked dataset keeps its address, approval and overrides, and follows the new record from now
          on. This cannot be undone.
          {offers.total > offers.items.length &&
            ` These are the first ${formatNumber(offers.items.length)}; the rest follow.`}
        </p>
        <div className="-m-1 max-h-[50vh] space-y-3 overflow-y-auto p-1 wrap-anywhere">
          {offers.items.map((offer) => (
            <CheckboxField
              key={offer.old.id}
              defaultChecked
              name="id"
              value={offer.old.id}
              label={
                offer.old.title === offer.new.title
                  ? offer.old.title
                  : `${offer.old.title} → ${offer.new.title}`
              }
              hint={`${CLUES[offer.matchedBy]}: ${offer.old.remoteId} → ${offer.new.remoteId}`}
            />
          ))}
        </div>
      </Confirm>
    </>
  );
}
