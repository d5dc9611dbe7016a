import { test } from "@playwright/test";
import { type LoopbackServer, serve } from "../../test/support/serve";
import { api, createOrganisation, harvest, unique } from "./portal";

const servers: LoopbackServer[] = [];

/** Call it at the top of a spec that uses `catalog` or `harvested`. */
export function closeSurveysAfterAll() {
  test.afterAll(() => Promise.all(servers.splice(0).map((server) => server.close())));
}

export const record = (index: number) => ({
  identifier: `survey-${index}`,
  title: `Survey ${index}`,
  description: "Counted by hand in spring.",
});

/** A catalog whose `records` a test may change between harvests. */
export async function catalog(count: number) {
  const source = { records: Array.from({ length: count }, (_, index) => record(index)), url: "" };
  const server = await serve(() => ({ dataset: source.records }));
  servers.push(server);
  return Object.assign(source, { url: `${server.url}/data.json`, requests: server.requests });
}

export async function harvested(count: number, { approved = false } = {}) {
  const source = await catalog(count);
  const organisationId = await createOrganisation();
  const { id, name } = await api("POST /repositories", {
    url: source.url,
    name: unique("Surveys"),
    protocol: "dcat",
    frequency: "once",
    organisationId,
  });
  await harvest(id);
  if (approved) await api("POST /datasets/approve", { repositoryId: id });
  const having = async (status: string) => api(`GET /review/datasets?repositoryId=${id}&status=${status}`);
  return { source, id, name, having };
}
