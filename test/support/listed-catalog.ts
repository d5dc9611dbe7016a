import { onTestFinished } from "vitest";
import type { Prisma } from "@/lib/db";
import { api, type Caller } from "./api";
import { createRepository, harvestNow } from "./fixtures";
import { serve } from "./serve";

type Listed = { identifier: string; title: string } & Record<string, unknown>;

export const numbered = (count: number): Listed[] =>
  Array.from({ length: count }, (_, index) => ({ identifier: `survey-${index}`, title: `Survey ${index}` }));

/** A data.json with exactly these records, harvested once, and read through the API by `admin`. */
export async function listedCatalog(
  admin: Caller,
  first: Listed[],
  fields: Partial<Prisma.RepositoryUncheckedCreateInput> = {},
) {
  let records = first;
  const server = await serve(() => ({ dataset: records }));
  onTestFinished(() => server.close());
  const repository = await createRepository({ url: `${server.url}/data.json`, protocol: "dcat", ...fields });
  const repositoryId = repository.id;

  const list = async (filter = "") =>
    (await api(admin, `GET /review/datasets?repositoryId=${repositoryId}&limit=1000&${filter}`)).body;
  function harvest(next = records, request = {}) {
    records = next;
    return harvestNow(repository, { mode: "full", ...request });
  }
  return {
    repository,
    repositoryId,
    firstRun: await harvest(),
    harvest,
    list,
    titles: async (filter = "status=published") => (await list(filter)).items.map(({ title }) => title),
    dataset: async (title: string) => (await list()).items.find((item) => item.title === title),
  };
}
