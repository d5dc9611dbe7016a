import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound } from "@/app/or-not-found";
import { TablePage } from "@/components/datastore/table-page";
import { requirePageActor } from "@/lib/api/page-actor";
import { getTable } from "@/lib/datastore/list-tables";

export const metadata: Metadata = { title: "Table" };

export default async function TableStatusPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const actor = await requirePageActor("publisher");
  const table = await orNotFound(getTable(actor, await params));
  return <TablePage initial={table} />;
}
