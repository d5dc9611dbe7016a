import type { Metadata } from "next";
import type { ReactNode } from "react";
import { orNotFound } from "@/app/or-not-found";
import { JobPage } from "@/components/jobs/job-page";
import { requirePageActor } from "@/lib/api/page-actor";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { loadRepository } from "../../repositories/load-repository";

export const metadata: Metadata = { title: "Harvest run" };

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const job = await orNotFound(getJob(await requirePageActor("publisher"), await params));
  return <JobPage job={job} {...await loadRepository(job.repositoryId)} />;
}
