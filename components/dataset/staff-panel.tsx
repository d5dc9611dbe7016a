import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import type { DatasetView } from "@/lib/model/dataset-view";
import type { StaffDatasetDetail } from "@/lib/model/review";
import { AdminActions, FieldDiff } from "./lazy";

interface StaffPanelProps {
  dataset: DatasetView;
  review: StaffDatasetDetail;
  isAdmin: boolean;
}

interface Standing {
  tone: "neutral" | "warning" | "danger";
  title: string;
  text: string;
}

function standingOf({ status, takenDown, held, pending, rejection }: StaffDatasetDetail): Standing {
  const say = (tone: Standing["tone"], title: string, text: string): Standing => ({ tone, title, text });
  if (takenDown)
    return say(
      "danger",
      "This dataset was taken down",
      "Visitors cannot see it, and no harvest brings it back.",
    );
  if (status === "withdrawn") {
    return say("warning", "This dataset is withdrawn", "It is archived, not erased. Visitors cannot see it.");
  }
  if (held) {
    return say(
      "warning",
      "Its source no longer lists this dataset",
      "It stays public until an administrator decides.",
    );
  }
  if (pending === "new")
    return say("warning", "This dataset awaits review", "Visitors cannot see it until it is approved.");
  if (pending)
    return say("warning", "A change awaits review", "Visitors see the approved version, as shown below.");
  if (rejection) {
    const title = status === "published" ? "The latest change was rejected" : "This dataset was rejected";
    return say("danger", title, rejection.reason ?? "No reason was given.");
  }
  return say("neutral", "This dataset is public", "Only staff see this note.");
}

/** What a dataset's publisher and administrators see above it. */
export function StaffPanel({ dataset, review, isAdmin }: StaffPanelProps): ReactNode {
  const { tone, title, text } = standingOf(review);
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
        actions={isAdmin && !review.takenDown && <AdminActions review={review} source={source} />}
      >
        {text}
      </Notice>
      {review.pending === "changed" && (
        <Card title="Proposed change">
          <FieldDiff changes={review.changes} />
        </Card>
      )}
      {overridden.length > 0 && (
        <Card
          title="Overridden by a curator"
          description="Visitors see the curator's values, and harvests leave them alone."
        >
          <Disclosure open summary="From the source's value to the curator's">
            <FieldDiff changes={overridden} />
          </Disclosure>
        </Card>
      )}
    </div>
  );
}
