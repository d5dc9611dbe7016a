"use client";

import { useTranslations } from "next-intl";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { LoadingState } from "@/components/ui/states";

// Only a client component can split code off, and most visitors need none of these.

export const TableExplorer = dynamic(
  () => import("@/components/explorer/table-explorer").then((module) => module.TableExplorer),
  { ssr: false, loading: LoadingTable },
);

function LoadingTable(): ReactNode {
  const t = useTranslations();
  return <LoadingState label={t("dataset.loadingTable")} rows={6} />;
}

export const FieldDiff = dynamic(
  () => import("@/components/ui/field-diff").then((module) => module.FieldDiff),
  {
    loading: () => <LoadingState rows={2} />,
  },
);

/** Not drawn on the server, so that its buttons appear only once they work. */
export const AdminActions = dynamic(() => import("./admin-actions").then((module) => module.AdminActions), {
  ssr: false,
});
