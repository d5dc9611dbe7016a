import { FileDown, ListPlus, Plus } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RepositoryList } from "@/components/repositories/list/repository-list";
import { buttonClass, LinkButton } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";
import { apiUrl } from "@/lib/client/api";

export const metadata: Metadata = { title: "Repositories" };

export default async function RepositoriesPage(): Promise<ReactNode> {
  const actor = await requirePageActor("publisher");
  return (
    <>
      <PageHeader
        title="Manage Repositories"
        description="The catalogs that this portal harvests."
        actions={
          <>
            <a
              href={apiUrl("/repository-definitions")}
              download="repositories.json"
              className={buttonClass({ variant: "ghost" })}
            >
              <FileDown /> Export
            </a>
            <LinkButton href="/repositories/import">
              <ListPlus /> Register a list
            </LinkButton>
            <LinkButton href="/repositories/new" variant="primary" className="max-sm:order-first">
              <Plus /> Register a repository
            </LinkButton>
          </>
        }
      />
      <RepositoryList isAdmin={actor.role === "admin"} />
    </>
  );
}
