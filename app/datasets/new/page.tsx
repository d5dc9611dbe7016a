import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { DatasetFormPage } from "@/components/datastore/dataset-form";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("staff.addDataset"));

export default async function NewDatasetPage(): Promise<ReactNode> {
  await requirePageActor("dataset.submit");
  return <DatasetFormPage />;
}
