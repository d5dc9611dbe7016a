import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { StaffMessages } from "@/components/shell/messages";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { Translate } from "@/lib/client/translate";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";
import type { DatasetView } from "@/lib/model/dataset/view";
import { AdminActions, FieldDiff } from "./lazy";

interface StaffPanelProps {
  dataset: DatasetView;
  review: StaffDatasetDetail;
  mayDecide: boolean;
}

interface Standing {
  tone: "neutral" | "warning" | "danger";
  title: string;
  text: string;
}

function standingOf(
  t: Translate,
  { status, takenDown, held, pending, rejection }: StaffDatasetDetail,
): Standing {
  const say = (tone: Standing["tone"], title: string, text: string): Standing => ({ tone, title, text });
  if (takenDown)
    return say("danger", t("curation.standing.takenDownTitle"), t("curation.standing.takenDownText"));
  if (status === "withdrawn") {
    return say("warning", t("curation.standing.withdrawnTitle"), t("curation.standing.withdrawnText"));
  }
  if (held) {
    return say("warning", t("curation.standing.heldTitle"), t("curation.standing.heldText"));
  }
  if (pending === "new")
    return say("warning", t("curation.standing.newTitle"), t("curation.standing.newText"));
  if (pending) return say("warning", t("curation.standing.changedTitle"), t("curation.standing.changedText"));
  if (rejection) {
    const title =
      status === "published"
        ? t("curation.standing.changeRejectedTitle")
        : t("curation.standing.rejectedTitle");
    return say("danger", title, rejection.reason ?? t("staff.noReason"));
  }
  return say("neutral", t("curation.standing.publicTitle"), t("curation.standing.publicText"));
}

/** What a dataset's publisher and administrators see above it. */
export function StaffPanel({ dataset, review, mayDecide }: StaffPanelProps): ReactNode {
  const t = useTranslations();
  const { tone, title, text } = standingOf(t, review);
  const overridden = dataset.staff?.overridden ?? [];
  // Overrides start from the revision on the page: the latest one may hold text that nobody has approved.
  const source = {
    ...dataset,
    ...Object.fromEntries(overridden.map(({ field, before }) => [field, before])),
  };
  return (
    <div className="mb-6 space-y-4">
      <Notice
        tone={tone}
        title={title}
        actions={
          mayDecide && (
            <StaffMessages>
              <AdminActions review={review} source={source} />
            </StaffMessages>
          )
        }
      >
        {text}
      </Notice>
      {review.status === "published" && (review.pending || review.rejection) && (
        <Card
          title={
            review.pending ? t("curation.standing.proposedChange") : t("curation.standing.rejectedChange")
          }
        >
          <FieldDiff changes={review.changes} />
        </Card>
      )}
      {overridden.length > 0 && (
        <Card
          title={t("curation.standing.overriddenTitle")}
          description={t("curation.standing.overriddenText")}
        >
          <Disclosure open summary={t("curation.standing.overriddenDiff")}>
            <FieldDiff changes={overridden} />
          </Disclosure>
        </Card>
      )}
    </div>
  );
}
