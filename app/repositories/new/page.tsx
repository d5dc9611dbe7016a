import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RepositoryForm } from "@/components/repositories/form/repository-form";
import { PageHeader } from "@/components/ui/page-header";
import { requirePageActor } from "@/lib/api/page-actor";
import { loadRepository } from "../load-repository";

export const metadata: Metadata = { title: "Register a repository" };

export default async function RegisterPage({
  searchParams,
}: {
  searchParams: Promise<{ clone?: string | string[] }>;
}): Promise<ReactNode> {
  const [actor, { clone }] = await Promise.all([requirePageActor("publisher"), searchParams]);
  const original = typeof clone === "string" ? (await loadRepository(clone)).repository : undefined;
  return (
    <>
      <PageHeader
        back={{ href: "/repositories", label: "Repositories" }}
        title="Register a repository"
        description={
          original
            ? `With the settings of ${original.name}${original.hasCredentials ? ", but not its credentials" : ""}.`
            : "Paste a catalog’s address, and the portal works out how to read it."
        }
      />
      <RepositoryForm
        key={original?.id}
        template={original && { ...original, name: `${original.name} (copy)` }}
        isAdmin={actor.role === "admin"}
      />
    </>
  );
}
