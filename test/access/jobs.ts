import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { startSource } from "../sources/source";
import { createRepository, harvestNow } from "../support/fixtures";
import { adminOnly, anyPublisher, ownerOnly, type AccessTable, type World } from "./table";

const secret = "A private catalog";

async function queuedJob({ owner }: World) {
  const { id } = await createRepository({ organisationId: owner.organisationId, name: secret });
  const job = await queueHarvest(COMMAND_LINE, { repositoryId: id, mode: "regular" });
  return { params: { id: job.id }, secret };
}

async function endedJob({ owner }: World) {
  const source = await startSource("ckan");
  source.put({ id: "one", title: secret });
  const job = await harvestNow(
    await createRepository({ organisationId: owner.organisationId, url: source.url, review: "all" }),
  );
  await source.close();
  return { params: { id: job.id } };
}

export default {
  "POST /repositories/{id}/jobs": {
    expect: adminOnly(202),
    prepare: async ({ owner }) => ({
      params: { id: (await createRepository({ organisationId: owner.organisationId })).id },
      body: { mode: "full" },
    }),
  },
  "GET /jobs": { expect: anyPublisher(), prepare: queuedJob },
  "GET /jobs/{id}": { expect: ownerOnly(), prepare: queuedJob },
  "GET /jobs/{id}/records": {
    expect: ownerOnly(),
    prepare: async (world) => ({ ...(await endedJob(world)), secret }),
  },
  "POST /jobs/{id}/cancel": { expect: ownerOnly(), prepare: queuedJob },
  "POST /jobs/{id}/undo": { expect: adminOnly(), prepare: endedJob },
} satisfies AccessTable;
