import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { DecisionAction } from "@/lib/model/dataset/review";
import { decide } from "@/lib/review/decide";
import { createRepository, seedDatasets } from "../support/fixtures";
import { adminOnly, anyPublisher, ownerOnly, type AccessTable, type World } from "./table";

const secret = "An unapproved title";

async function pending({ owner }: World) {
  const repository = await createRepository({ organisationId: owner.organisationId, review: "all" });
  return (await seedDatasets(repository, [{ title: secret }]))[0]!;
}

const aboutDataset = (body?: object) => async (world: World) => ({
  params: { id: (await pending(world)).id },
  body,
});
const aboutRepository = async (world: World) => ({ params: { id: (await pending(world)).repositoryId } });
const aboutDecision = async (world: World) => ({
  params: { id: (await decide(COMMAND_LINE, "approve", { ids: [(await pending(world)).id] })).id },
});

export default {
  "GET /review/summary": { expect: adminOnly() },
  "GET /review/datasets": {
    expect: anyPublisher(),
    prepare: async (world) => ({ query: { repositoryId: (await pending(world)).repositoryId }, secret }),
  },
  "GET /review/datasets/{id}": {
    expect: ownerOnly(),
    prepare: async (world) => ({ ...(await aboutDataset()(world)), secret }),
  },
  "GET /review/datasets/{id}/copies": { expect: adminOnly(), prepare: aboutDataset() },
  "GET /audit/{id}/datasets": {
    expect: adminOnly(),
    async prepare(world) {
      const { params } = await aboutDecision(world);
      const { id } = await db.auditEvent.findFirstOrThrow({ where: { decisionId: params.id } });
      return { params: { id } };
    },
  },
  ...Object.fromEntries(
    DecisionAction.options.map((action) => [
      `POST /datasets/${action}`,
      {
        expect: adminOnly(),
        prepare: async (world: World) => ({ body: { ids: [(await pending(world)).id] } }),
      },
    ]),
  ),
  "GET /decisions/{id}": { expect: adminOnly(), prepare: aboutDecision },
  "POST /decisions/{id}/undo": { expect: adminOnly(), prepare: aboutDecision },
  "PUT /datasets/{id}/overrides": {
    expect: adminOnly(),
    prepare: aboutDataset({ overrides: { title: "Better" } }),
  },
  "POST /datasets/{id}/takedown": { expect: adminOnly(), prepare: aboutDataset({ reason: "Personal data" }) },
  "GET /repositories/{id}/relink": { expect: ownerOnly(), prepare: aboutRepository },
  "POST /repositories/{id}/relink": { expect: adminOnly(), prepare: aboutRepository },
} satisfies AccessTable;
