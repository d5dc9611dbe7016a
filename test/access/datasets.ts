import { createRepository, seedDatasets } from "../support/fixtures";
import { type AccessTable, everyone, type Statuses, type World } from "./table";

const SECRET = "Not approved yet";
const staffOnly: Statuses = [404, 404, 200, 200];

async function pendingDataset({ owner }: World) {
  const repository = await createRepository({ organisationId: owner.organisationId, review: "all" });
  const [dataset] = await seedDatasets(repository, [{ title: SECRET }]);
  return { params: { id: dataset!.id, revisionId: dataset!.latestRevisionId }, secret: SECRET };
}

export default {
  "GET /datasets": { expect: everyone() },
  "GET /datasets/{id}": { expect: staffOnly, prepare: pendingDataset },
  "GET /datasets/{id}/revisions": {
    expect: staffOnly,
    prepare: async (world) => ({ params: (await pendingDataset(world)).params }),
  },
  "GET /datasets/{id}/revisions/{revisionId}": { expect: staffOnly, prepare: pendingDataset },
  "GET /datasets/{id}/original": { expect: staffOnly, prepare: pendingDataset },
} satisfies AccessTable;
