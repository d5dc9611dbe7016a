import type { Metadata } from "next";
import type { ReactNode } from "react";
import { HistoryPage } from "@/components/history/history-page";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "History" };

export default async function History(): Promise<ReactNode> {
  await requirePageActor("publisher");
  return <HistoryPage />;
}
