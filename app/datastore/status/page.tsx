import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { StatusPage } from "@/components/datastore/status-page";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("signedIn.datastore"));

export default async function DatastoreStatusPage(): Promise<ReactNode> {
  await requirePageActor("table.manage");
  return <StatusPage />;
}
