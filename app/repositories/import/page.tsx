import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { ImportList } from "@/components/repositories/import-list";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";

export const generateMetadata = titled((t) => t("staff.registerList"));

export default async function ImportPage(): Promise<ReactNode> {
  const t = await getTranslations();
  await requirePageActor("repository.edit");
  return (
    <>
      <PageHeader
        back={{ href: "/repositories", label: t("signedIn.repositories") }}
        title={t("staff.registerList")}
        description={t("repositories.import.description")}
      />
      <ImportList />
    </>
  );
}
