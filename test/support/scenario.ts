import { onTestFinished } from "vitest";
import { db, type Prisma } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { QueueHarvest } from "@/lib/model/job/job";
import { allStaffDatasets } from "@/lib/review/staff-datasets";
import { startSource, type MockOptions, type MockProtocol } from "../sources/source";
import { api } from "./api";
import { createRepository, harvestNow } from "./fixtures";

export const NOTHING = { added: 0, updated: 0, unchanged: 0, withdrawn: 0, held: 0, skipped: 0, failed: 0 };

/** A mock source and a repository that points at it, for one test. */
export async function scenario(
  options: MockOptions = {},
  fields: Partial<Prisma.RepositoryUncheckedCreateInput> = {},
  protocol: MockProtocol | string = fields.protocol ?? "ckan",
) {
  const source = await startSource(protocol, options);
  onTestFinished(() => source.close());
  const repository = await createRepository({ url: source.url, ...fields });
  const repositoryId = repository.id;

  async function datasets() {
    const all = [];
    for await (const dataset of allStaffDatasets(COMMAND_LINE, { repositoryId })) all.push(dataset);
    return all;
  }

  return {
    source,
    repository,
    repositoryId,
    datasets,
    harvest: (request: Partial<QueueHarvest> = {}) => harvestNow(repository, request),
    full: () => harvestNow(repository, { mode: "full" }),
    reload: () => db.repository.findUniqueOrThrow({ where: { id: repositoryId } }),
    dataset: async (title: string) => (await datasets()).findLast((dataset) => dataset.title === title)!,
    /** What a visitor's search finds in this repository, sorted. */
    async publicTitles(): Promise<string[]> {
      const { body } = await api(null, `GET /datasets?repository=${repositoryId}&limit=100`);
      return body.items.map((item: { title: string }) => item.title).sort();
    },
  };
}
