import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Inbox } from "@/components/approvals/inbox";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Approvals" };

export default async function ApprovalsPage(): Promise<ReactNode> {
  await requirePageActor("admin");
  return (
    <>
      <PageHeader title="Approvals" description="What waits for your decision before the catalog changes." />
      <Inbox />
    </>
  );
}
