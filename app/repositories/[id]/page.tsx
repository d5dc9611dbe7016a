import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RepositoryPage } from "@/components/repositories/page/repository-page";
import { RepositoryDialogs } from "@/components/repositories/repository-dialogs";
import { loadRepository } from "../load-repository";

interface Props {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await loadRepository((await params).id)).name };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const repository = await loadRepository((await params).id);
  return (
    <RepositoryDialogs>
      <RepositoryPage initial={repository} />
    </RepositoryDialogs>
  );
}
