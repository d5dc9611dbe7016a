import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AdminFrame } from "@/components/admin/admin-frame";
import { UserList } from "@/components/admin/user-list";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("staff.users"));

export default async function UsersPage(): Promise<ReactNode> {
  await requirePageActor("people.manage");
  return (
    <AdminFrame section="users">
      <UserList />
    </AdminFrame>
  );
}
