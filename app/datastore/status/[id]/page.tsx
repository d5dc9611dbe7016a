import type { ReactNode } from "react";
import { orNotFound } from "@/app/or-not-found";
import { titled } from "@/app/titled";
import { TablePage } from "@/components/datastore/table-page";
import { requirePageActor } from "@/lib/api/page-actor";
import { getTable } from "@/lib/datastore/list-tables";

export const generateMetadata = titled((t) => t("common.table"));

export default async function TableStatusPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const actor = await requirePageActor("table.manage");
  const table = await orNotFound(getTable(actor, await params));
  return <TablePage initial={table} />;
}
