import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StatusPage } from "@/components/datastore/status-page";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Datastore" };

export default async function DatastoreStatusPage(): Promise<ReactNode> {
  const actor = await requirePageActor("publisher");
  return <StatusPage isAdmin={actor.role === "admin"} />;
}
