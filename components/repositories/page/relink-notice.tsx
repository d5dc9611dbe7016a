import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import { formatNumber, plural } from "@/lib/client/format";
import type { List } from "@/lib/model/paging";
import type { RelinkOffer } from "@/lib/model/review";

const MATCHES: Record<RelinkOffer["matchedBy"], string> = {
  doi: "Same DOI",
  "landing-page": "Same landing page",
  title: "Same title",
};

export function RelinkNotice({
  repositoryId,
  isAdmin,
}: {
  repositoryId: string;
  isAdmin: boolean;
}): ReactNode {
  const path = `/repositories/${repositoryId}/relink`;
  const [isChoosing, setChoosing] = useState(false);
  const { data } = useQuery({
    queryKey: ["repositories", repositoryId, "relink"],
    queryFn: () => api.get<List<RelinkOffer>>(path, { limit: 100 }),
  });
  if (!data?.total) return null;
  const unlisted = data.total - data.items.length;

  async function relink(form: FormData): Promise<void> {
    const { relinked } = await api.post<{ relinked: number }>(path, {
      ids: form.has("all") ? undefined : form.getAll("ids"),
    });
    toast(`Re-linked ${plural(relinked, "dataset")}.`);
  }

  return (
    <>
      <Notice
        title={`${plural(data.total, "dataset seems", "datasets seem")} to have a new identifier at the source`}
        actions={
          isAdmin && (
            <Button size="sm" onClick={() => setChoosing(true)}>
              Review the matches
            </Button>
          )
        }
      >
        {isAdmin ? "Re-linking" : "An administrator can re-link them, which"} keeps their addresses, approvals
        and edits.
      </Notice>
      <Confirm
        open={isChoosing}
        wide
        title="Re-link old datasets to their new records"
        confirmLabel="Re-link"
        onConfirm={relink}
        onClose={() => setChoosing(false)}
      >
        <div className="max-h-[50vh] space-y-3 overflow-y-auto p-1 wrap-anywhere">
          {data.items.map((offer) => (
            <CheckboxField
              key={offer.old.id}
              name="ids"
              value={offer.old.id}
              defaultChecked
              label={offer.old.title}
              hint={`${MATCHES[offer.matchedBy]}: ${offer.old.remoteId} → ${offer.new.remoteId}${offer.new.title === offer.old.title ? "" : ` (${offer.new.title})`}`}
            />
          ))}
        </div>
        {unlisted > 0 && (
          <CheckboxField
            name="all"
            className="border-t px-1 pt-4"
            label={`Re-link all ${formatNumber(data.total)} matches`}
            hint={`Those above, ticked or not, and ${formatNumber(unlisted)} more that are not shown.`}
          />
        )}
      </Confirm>
    </>
  );
}
