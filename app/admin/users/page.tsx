import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdminFrame } from "@/components/admin/admin-frame";
import { UserList } from "@/components/admin/user-list";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Users" };

export default async function UsersPage(): Promise<ReactNode> {
  await requirePageActor("admin");
  return (
    <AdminFrame section="users">
      <UserList />
    </AdminFrame>
  );
}
