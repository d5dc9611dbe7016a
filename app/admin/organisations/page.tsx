import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AdminFrame } from "@/components/admin/admin-frame";
import { OrganisationList } from "@/components/admin/organisation-list";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("staff.organisations"));

export default async function OrganisationsPage(): Promise<ReactNode> {
  await requirePageActor("people.manage");
  return (
    <AdminFrame section="organisations">
      <OrganisationList />
    </AdminFrame>
  );
}
