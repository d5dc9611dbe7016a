import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DatasetFormPage } from "@/components/datastore/dataset-form";
import { requirePageActor } from "@/lib/api/page-actor";

export const metadata: Metadata = { title: "Add a dataset" };

export default async function NewDatasetPage(): Promise<ReactNode> {
  await requirePageActor("publisher");
  return <DatasetFormPage />;
}
