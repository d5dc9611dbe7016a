import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { Inbox } from "@/components/approvals/inbox";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("signedIn.approvals"));

export default async function ApprovalsPage(): Promise<ReactNode> {
  const t = await getTranslations();
  await requirePageActor("dataset.decide");
  return (
    <>
      <PageHeader title={t("signedIn.approvals")} description={t("approvals.description")} />
      <Inbox />
    </>
  );
}
