import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { RepositoryForm } from "@/components/repositories/form/repository-form";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";
import { loadRepository } from "../load-repository";

export const generateMetadata = titled((t) => t("staff.registerRepository"));

export default async function RegisterPage({
  searchParams,
}: {
  searchParams: Promise<{ clone?: string | string[] }>;
}): Promise<ReactNode> {
  const t = await getTranslations();
  await requirePageActor("repository.edit");
  const { clone } = await searchParams;
  const original = typeof clone === "string" ? await loadRepository(clone) : undefined;
  return (
    <>
      <PageHeader
        back={{ href: "/repositories", label: t("signedIn.repositories") }}
        title={t("staff.registerRepository")}
        description={
          original
            ? t("repositories.register.cloneDescription", {
                name: original.name,
                hasCredentials: String(original.hasCredentials),
              })
            : t("repositories.register.description")
        }
      />
      <RepositoryForm
        key={original?.id}
        template={
          original && { ...original, name: t("repositories.register.copyName", { name: original.name }) }
        }
      />
    </>
  );
}
