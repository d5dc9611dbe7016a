import { useTranslations } from "next-intl";
import Link from "next/link";
import type { ReactNode } from "react";
import { ApiError } from "@/lib/client/api";
import { explain } from "@/lib/client/problems";
import { DescriptionList } from "./description-list";
import { inWords } from "./in-words";
import { Notice } from "./notice";

/** A long form may have been sent with Enter, far above its refusal. */
const reveal = (notice: HTMLElement | null): void => void notice?.scrollIntoView({ block: "nearest" });

/** Why a form was refused. If someone else got there first, it shows what they changed. */
export function Refusal({ error }: { error: Error }): ReactNode {
  return (
    <div ref={reveal} className="scroll-my-20">
      <Reason error={error} />
    </div>
  );
}

function Reason({ error }: { error: Error }): ReactNode {
  const t = useTranslations();
  const { changes, existing } = error instanceof ApiError ? error : {};
  if (existing) {
    return (
      <Notice tone="danger">
        {explain(t, error)}{" "}
        <Link href={`/repositories/${existing.id}`} prefetch={false} className="link">
          {t("common.openIt")}
        </Link>
      </Notice>
    );
  }
  if (!changes?.length) return <Notice tone="danger">{explain(t, error)}</Notice>;
  return (
    <Notice tone="danger" title={t("common.stale.title")}>
      <div className="space-y-2.5">
        <p>{t("common.stale.nowHas")}</p>
        <DescriptionList
          items={changes.map(({ field, label, value }) => [
            label,
            <span key={field} className="whitespace-pre-line">
              {inWords(t, value)}
            </span>,
          ])}
        />
        <p>{t("common.stale.goAhead")}</p>
      </div>
    </Notice>
  );
}
