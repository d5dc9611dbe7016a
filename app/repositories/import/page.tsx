import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ImportList } from "@/components/repositories/import-list";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Register a list" };

export default async function ImportPage(): Promise<ReactNode> {
  const actor = await requirePageActor("publisher");
  return (
    <>
      <PageHeader
        back={{ href: "/repositories", label: "Repositories" }}
        title="Register a list"
        description="Many repositories at once, from a spreadsheet saved as CSV."
      />
      <ImportList isAdmin={actor.role === "admin"} />
    </>
  );
}
