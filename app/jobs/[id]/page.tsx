import type { ReactNode } from "react";
import { orNotFound } from "@/app/or-not-found";
import { titled } from "@/app/titled";
import { JobPage } from "@/components/jobs/job-page";
import { requirePageActor } from "@/lib/api/page-actor";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { loadRepository } from "../../repositories/load-repository";

export const generateMetadata = titled((t) => t("staff.harvestRun"));

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const job = await orNotFound(getJob(await requirePageActor("repository.read"), await params));
  return <JobPage job={job} repository={await loadRepository(job.repositoryId)} />;
}
