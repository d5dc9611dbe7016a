import { test } from "@playwright/test";
import { type LoopbackServer, serve } from "../../test/support/serve";
import { api, createOrganisation, harvest, unique } from "./portal";

type Package = { id: string } & Record<string, unknown>;

const servers: LoopbackServer[] = [];

/** Call it at the top of a spec that uses `harvestedCatalog`. */
export function closeCatalogsAfterAll() {
  test.afterAll(() => Promise.all(servers.splice(0).map((server) => server.close())));
}

/** A CKAN portal on loopback with exactly these packages, registered and harvested. */
export async function harvestedCatalog(
  packages: (url: string) => Package[],
  { review = "none", csv = "" } = {},
) {
  let listed: Package[] = [];
  const server = await serve((url, response) => {
    if (url.pathname.endsWith(".csv")) return void response.setHeader("content-type", "text/csv").end(csv);
    const after = /\bid:\{"(.*?)" TO \*\]/.exec(url.searchParams.get("fq") ?? "")?.[1] ?? "";
    const results = listed.filter(({ id }) => id > after);
    return { success: true, result: { count: results.length, results } };
  });
  servers.push(server);
  const name = unique("Catalog");
  const { id } = await api("POST /repositories", {
    url: server.url,
    protocol: "ckan",
    name,
    frequency: "once",
    review,
    organisationId: await createOrganisation(),
  });

  async function publish(next: Package[]) {
    listed = next.toSorted((a, b) => (a.id < b.id ? -1 : 1));
    await harvest(id);
  }
  async function pageOf(remoteId: string) {
    const { items } = await api(`GET /review/datasets?repositoryId=${id}`);
    return `/datasets/${items.find((item: { remoteId: string }) => item.remoteId === remoteId).id}`;
  }

  await publish(packages(server.url));
  return { id, name, publish, pageOf };
}
