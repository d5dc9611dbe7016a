import { randomUUID } from "node:crypto";
import { createRepository } from "../support/fixtures";
import { type AccessCase, type AccessTable, adminOnly, anyPublisher, ownerOnly, type World } from "./table";

const source = { url: "https://catalog.example.org", protocol: "ckan" };

const owned = ({ owner }: World, fields = {}) =>
  createRepository({
    organisationId: owner.organisationId,
    name: `Private ${randomUUID()}`,
    url: `${source.url}/${randomUUID()}`,
    ...fields,
  });

function onOne(expect: AccessCase["expect"], body?: object, fields = {}): AccessCase {
  return { expect, prepare: async (world) => ({ params: { id: (await owned(world, fields)).id }, body }) };
}

const deleted = { deletedAt: new Date() };

export default {
  "GET /repositories": {
    expect: anyPublisher(),
    prepare: async (world) => ({ query: { sort: "newest" }, secret: (await owned(world)).name }),
  },
  "POST /repositories": {
    expect: [401, 400, 201, 201],
    prepare: ({ owner }) => ({
      body: { ...source, url: `${source.url}/${randomUUID()}`, organisationId: owner.organisationId },
    }),
  },
  "POST /repositories/import": {
    expect: anyPublisher(),
    prepare: async (world) => ({
      query: { organisationId: world.owner.organisationId },
      body: `url,protocol\n${(await owned(world, { url: `${source.url}/listed`, name: "Listed before" })).url},ckan`,
      headers: { "content-type": "text/csv" },
      secret: "Listed before",
    }),
  },
  "POST /repositories/bulk": {
    expect: anyPublisher(),
    prepare: async (world) => ({
      body: { action: "pause", ids: [(await owned(world)).id] },
      secret: '"done":1',
    }),
  },
  "GET /repository-definitions": {
    expect: anyPublisher(),
    prepare: async (world) => ({ secret: (await owned(world)).name }),
  },
  "PUT /repository-definitions": { expect: adminOnly(), prepare: () => ({ body: { repositories: [] } }) },
  "GET /repositories/{id}": onOne(ownerOnly()),
  "PATCH /repositories/{id}": onOne(ownerOnly(), { name: "Renamed" }),
  "DELETE /repositories/{id}": onOne(ownerOnly(204)),
  "GET /repositories/{id}/quality": onOne(ownerOnly()),
  "GET /repositories/{id}/fidelity": onOne(ownerOnly()),
  "POST /repositories/{id}/restore": onOne(ownerOnly(), {}, deleted),
  "POST /repositories/{id}/settle": onOne(adminOnly(), { fate: "kept" }, deleted),
  "POST /repositories/{id}/reject": onOne(adminOnly(), { reason: "Not open data" }),
  "POST /repositories/{id}/transfer": {
    expect: adminOnly(),
    prepare: async (world) => ({
      params: { id: (await owned(world)).id },
      body: { organisationId: world.other.organisationId },
    }),
  },
} satisfies AccessTable;
