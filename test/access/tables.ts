import { createDataset } from "@/lib/datastore/uploads/hand-made-datasets";
import { db } from "@/lib/db";
import { api, type Caller } from "../support/api";
import { createRepository } from "../support/fixtures";
import { publishCsv } from "../support/tables";
import { adminOnly, anyPublisher, ownerOnly, type AccessTable, type World } from "./table";

const SECRET = "unlisted-wards";
const dictionary = { fields: [{ name: "ward", title: SECRET }] };
const files = [{ url: "https://data.example.org/wards.csv" }];

/** A table with a rejected row, whose dataset has since been withdrawn. */
async function privateTable({ owner }: World) {
  const repository = await createRepository({ organisationId: owner.organisationId });
  const { id, datasetKey } = await publishCsv(repository, `ward,seats\nNorth,1\nSouth,2,${SECRET}\n`, SECRET);
  await db.dataset.update({ where: { key: datasetKey! }, data: { withdrawnAt: new Date() } });
  return id;
}

async function heldTable(world: World) {
  const id = await privateTable(world);
  const { current } = await db.dataTable.findUniqueOrThrow({ where: { id } });
  const held = JSON.stringify({ version: JSON.parse(current!), loss: { of: "columns", reason: "Too few." } });
  await db.dataTable.update({ where: { id }, data: { held, heldAt: new Date() } });
  return { body: { ids: [id] } };
}

async function upload({ organisationId, token }: Caller) {
  const line = `POST /uploads?fileName=wards.csv&organisationId=${organisationId}`;
  return (await api({ token }, line, `ward\n${SECRET}\n`)).body.id;
}

const byId = async (world: World) => ({ params: { id: await privateTable(world) } });
const byIds = async (world: World) => ({
  body: { ids: [await privateTable(world)], choices: { separator: "," } },
});

export default {
  "GET /tables": {
    expect: anyPublisher(),
    prepare: async (world) => ({ ...(await byId(world)), secret: SECRET }),
  },
  "GET /tables/{id}": {
    expect: ownerOnly(),
    prepare: async (world) => ({ ...(await byId(world)), secret: SECRET }),
  },
  "POST /tables/reimport": { expect: ownerOnly(202), prepare: byIds },
  "POST /tables/reading": { expect: ownerOnly(202), prepare: byIds },
  "POST /tables/accept": { expect: ownerOnly(), prepare: heldTable },
  "POST /tables/drop": { expect: ownerOnly(), prepare: byIds },
  "GET /tables/{id}/rejected": {
    expect: [404, 404, 200, 200],
    prepare: async (world) => ({ ...(await byId(world)), secret: SECRET }),
  },
  "GET /tables/{id}/dictionary": { expect: ownerOnly(), prepare: byId },
  "PUT /tables/{id}/dictionary": {
    expect: ownerOnly(204),
    prepare: async (world) => ({ ...(await byId(world)), body: { dictionary } }),
  },
  "DELETE /tables/{id}/dictionary": { expect: ownerOnly(204), prepare: byId },
  "GET /datastore/dictionary": { expect: anyPublisher() },
  "PUT /datastore/dictionary": {
    expect: adminOnly(204),
    prepare: () => ({ body: { dictionary: { fields: [] } } }),
  },
  "DELETE /datastore/dictionary": { expect: adminOnly(204) },
  "GET /submissions": {
    expect: anyPublisher(),
    async prepare({ owner }) {
      await createDataset(owner.actor, { title: SECRET, keywords: [], files });
      return { secret: SECRET };
    },
  },
  "POST /datasets": {
    expect: ownerOnly(201),
    prepare: ({ owner }) => ({ body: { organisationId: owner.organisationId, title: "Wards", files } }),
  },
  "PUT /datasets/{id}": {
    expect: ownerOnly(),
    async prepare({ owner }) {
      const { id } = await createDataset(owner.actor, { title: "Wards", keywords: [], files });
      return { params: { id }, body: { title: "Electoral wards", files } };
    },
  },
  "POST /uploads": {
    expect: ownerOnly(201),
    prepare: ({ owner }) => ({
      query: { fileName: "wards.csv", organisationId: owner.organisationId },
      body: "a\n1\n",
    }),
  },
  "GET /uploads/{id}/{fileName}": {
    expect: [404, 404, 200, 200],
    prepare: async ({ owner }) => ({
      params: { id: await upload(owner), fileName: "wards.csv" },
      secret: SECRET,
    }),
  },
} satisfies AccessTable;
