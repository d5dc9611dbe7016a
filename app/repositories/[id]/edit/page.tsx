import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { RepositoryForm } from "@/components/repositories/form/repository-form";
import { PageHeader } from "@/components/ui/page-header";
import { pageActor } from "@/lib/api/page-actor";
import { can } from "@/lib/model/account/permissions";
import { loadRepository } from "../../load-repository";

export const generateMetadata = titled((t) => t("repositories.edit.title"));

export default async function EditPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const t = await getTranslations();
  const repository = await loadRepository((await params).id);
  const href = `/repositories/${repository.id}`;
  if (repository.deletedAt) redirect(href);

  const staysAccepted = can(await pageActor(), "repository.accept");
  return (
    <>
      <PageHeader
        back={{ href, label: repository.name }}
        title={t("repositories.edit.heading")}
        description={staysAccepted ? t("repositories.edit.rereads") : t("repositories.edit.returnsToReview")}
      />
      <RepositoryForm saved={repository} />
    </>
  );
}
