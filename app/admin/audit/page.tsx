import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AdminFrame } from "@/components/admin/admin-frame";
import { AuditLog } from "@/components/admin/audit-log";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("staff.auditLog"));

export default async function AuditPage(): Promise<ReactNode> {
  await requirePageActor("audit.read");
  return (
    <AdminFrame section="audit">
      <AuditLog />
    </AdminFrame>
  );
}
