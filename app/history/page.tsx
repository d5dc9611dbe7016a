import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { HistoryPage } from "@/components/history/history-page";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("signedIn.history"));

export default async function History(): Promise<ReactNode> {
  await requirePageActor("repository.read");
  return <HistoryPage />;
}
