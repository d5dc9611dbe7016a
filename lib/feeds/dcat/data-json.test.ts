import { expect, test } from "vitest";
import { GET as dataJson } from "@/app/data.json/route";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { updateRepository } from "@/lib/repositories/change/update-repository";
import { useDatabase } from "@/test/support/database";
import { createRepository, harvestNow } from "@/test/support/fixtures";
import { serveDocuments } from "@/test/support/serve-in-test";

useDatabase();

test("a client that holds data.json learns a repository's new name, which stands in for a publisher", async () => {
  const { url } = await serveDocuments({ "/feed": [{ identifier: "1", title: "Soil" }] });
  const repository = await createRepository({ url: `${url}/feed`, protocol: "dcat", review: "none" });
  await harvestNow(repository);
  const get = (etag = "") => dataJson(new Request(url, { headers: { "if-none-match": etag } }));
  const etag = (await get()).headers.get("etag")!;
  expect((await get(etag)).status).toBe(304);

  await updateRepository(COMMAND_LINE, { id: repository.id, name: "Soil office" });
  const reply = await get(etag);
  expect(reply.status).toBe(200);
  expect((await reply.json()).dataset).toMatchObject([{ publisher: { name: "Soil office" } }]);
});
