import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdminFrame } from "@/components/admin/admin-frame";
import { AuditLog } from "@/components/admin/audit-log";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Audit log" };

export default async function AuditPage(): Promise<ReactNode> {
  await requirePageActor("admin");
  return (
    <AdminFrame section="audit">
      <AuditLog />
    </AdminFrame>
  );
}
