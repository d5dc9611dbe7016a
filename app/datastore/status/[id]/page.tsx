import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { TablePage } from "@/components/datastore/table-page";
import { requirePageActor } from "@/lib/api/page-actor";
import { getTable } from "@/lib/datastore/list-tables";
import { AppError } from "@/lib/model/errors";

export const metadata: Metadata = { title: "Table" };

export default async function TableStatusPage({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  const actor = await requirePageActor("publisher");
  const table = await getTable(actor, await params).catch((error: unknown) => {
    if (error instanceof AppError) notFound();
    throw error;
  });
  return <TablePage initial={table} />;
}
