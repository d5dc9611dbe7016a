import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { RepositoryForm } from "@/components/repositories/form/repository-form";
import { PageHeader } from "@/components/ui/page-header";
import { loadRepository } from "../../load-repository";

export const metadata: Metadata = { title: "Edit a repository" };

export default async function EditPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { repository, isAdmin } = await loadRepository((await params).id);
  const href = `/repositories/${repository.id}`;
  if (repository.deletedAt) redirect(href);

  const consequence = isAdmin ? "makes the next one read everything" : "sends the repository back to review";
  return (
    <>
      <PageHeader
        back={{ href, label: repository.name }}
        title="Edit the repository"
        description={`A new URL, protocol or option cancels any run under way and ${consequence}.`}
      />
      <RepositoryForm saved={repository} isAdmin={isAdmin} />
    </>
  );
}
