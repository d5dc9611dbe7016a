import { FileDown, ListPlus, Plus } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { RepositoryList } from "@/components/repositories/list/repository-list";
import { RepositoryDialogs } from "@/components/repositories/repository-dialogs";
import { buttonClass, LinkButton } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";
import { apiUrl } from "@/lib/client/api";

export const generateMetadata = titled((t) => t("signedIn.repositories"));

export default async function RepositoriesPage(): Promise<ReactNode> {
  const t = await getTranslations();
  await requirePageActor("repository.read");
  return (
    <RepositoryDialogs>
      <PageHeader
        title={t("repositories.list.heading")}
        description={t("repositories.list.description")}
        actions={
          <>
            <a
              href={apiUrl("/repository-definitions")}
              download="repositories.json"
              className={buttonClass({ variant: "ghost" })}
            >
              <FileDown /> {t("common.export")}
            </a>
            <LinkButton href="/repositories/import">
              <ListPlus /> {t("staff.registerList")}
            </LinkButton>
            <LinkButton href="/repositories/new" variant="primary" className="max-sm:order-first">
              <Plus /> {t("staff.registerRepository")}
            </LinkButton>
          </>
        }
      />
      <RepositoryList />
    </RepositoryDialogs>
  );
}
