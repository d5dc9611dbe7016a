import { createRepository } from "../support/fixtures";
import { type AccessTable, anyPublisher, ownerOnly } from "./table";

// Offline, this name is refused before any look-up, and the reply says so with status 200.
const url = "https://catalog.example.org";

export default {
  "GET /protocols": { expect: anyPublisher() },
  "POST /discovery/detect": { expect: anyPublisher(), prepare: () => ({ body: { url } }) },
  "POST /discovery/preview": {
    expect: ownerOnly(),
    prepare: async ({ owner }) => {
      const { id } = await createRepository({ organisationId: owner.organisationId });
      return { body: { url, protocol: "ckan", repositoryId: id } };
    },
  },
} satisfies AccessTable;
