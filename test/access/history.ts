import { createRepository, harvestNow } from "../support/fixtures";
import { anyPublisher, type AccessCase, type AccessTable } from "./table";

const secret = "A failing private catalog";

const ownRunsOnly: AccessCase = {
  expect: anyPublisher(),
  async prepare({ owner }) {
    // Tests are offline, so this run fails before it contacts anybody.
    const { repositoryId } = await harvestNow(
      await createRepository({ organisationId: owner.organisationId, name: secret }),
    );
    return { query: { repositoryId }, secret };
  },
};

export default {
  "GET /history": ownRunsOnly,
  "GET /history/choices": ownRunsOnly,
  "GET /history/export": ownRunsOnly,
} satisfies AccessTable;
