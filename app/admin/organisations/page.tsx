import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdminFrame } from "@/components/admin/admin-frame";
import { OrganisationList } from "@/components/admin/organisation-list";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Organisations" };

export default async function OrganisationsPage(): Promise<ReactNode> {
  await requirePageActor("admin");
  return (
    <AdminFrame section="organisations">
      <OrganisationList />
    </AdminFrame>
  );
}
