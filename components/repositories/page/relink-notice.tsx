import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { toast } from "@/components/ui/toast";
import { api } from "@/lib/client/api";
import type { RelinkOffers } from "@/lib/model/dataset/review";

export function RelinkNotice({
  repositoryId,
  mayRelink,
}: {
  repositoryId: string;
  mayRelink: boolean;
}): ReactNode {
  const t = useTranslations();
  const path = `/repositories/${repositoryId}/relink`;
  const [isChoosing, setChoosing] = useState(false);
  const { data } = useQuery({
    queryKey: ["repositories", repositoryId, "relink"],
    queryFn: () => api.get<RelinkOffers>(path, { limit: 100 }),
    // The open dialog's list changes only after a refusal, never under its reader's eyes.
    refetchOnWindowFocus: !isChoosing,
  });
  if (!data?.total) return null;
  const unlisted = data.total - data.items.length;

  async function relink(form: FormData): Promise<void> {
    const { relinked } = await api.post<{ relinked: number }>(
      path,
      {
        ids: form.has("all") ? undefined : form.getAll("ids"),
      },
      data?.etag,
    );
    toast(t("repositories.relink.done", { count: relinked }));
  }

  return (
    <>
      <Notice
        title={t("repositories.relink.title", { count: data.total })}
        actions={
          mayRelink && (
            <Button size="sm" onClick={() => setChoosing(true)}>
              {t("repositories.relink.reviewMatches")}
            </Button>
          )
        }
      >
        {mayRelink ? t("repositories.relink.effect") : t("repositories.relink.effectForOthers")}
      </Notice>
      <Confirm
        open={isChoosing}
        wide
        title={t("repositories.relink.dialogTitle")}
        confirmLabel={t("repositories.relink.submit")}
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
              hint={`${t(`repositories.relink.matches.${offer.matchedBy}`)}: ${offer.old.remoteId} → ${offer.new.remoteId}${offer.new.title === offer.old.title ? "" : ` (${offer.new.title})`}`}
            />
          ))}
        </div>
        {unlisted > 0 && (
          <CheckboxField
            name="all"
            className="border-t px-1 pt-4"
            label={t("repositories.relink.all", { count: data.total })}
            hint={t("repositories.relink.allHint", { count: unlisted })}
          />
        )}
      </Confirm>
    </>
  );
}
