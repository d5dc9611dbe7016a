import { redirect } from "next/navigation";
import { requirePageActor } from "@/lib/api/page-actor";

export default async function AdminPage(): Promise<never> {
  await requirePageActor("people.manage");
  redirect("/admin/users");
}
