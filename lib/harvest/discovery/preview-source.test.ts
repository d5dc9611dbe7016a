import { describe, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { encrypt } from "@/lib/secrets";
import { type MockOptions, type MockProtocol, startSource } from "@/test/sources/source";
import { useDatabase } from "@/test/support/database";
import { createRepository } from "@/test/support/fixtures";
import { serveDocuments, serveInTest } from "@/test/support/serve-in-test";
import { previewSource } from "./preview-source";

useDatabase();

const preview = (url: string, protocol: string, rest = {}) =>
  previewSource(COMMAND_LINE, { url, protocol, options: {}, ...rest });

async function start(protocol: string | MockProtocol, options: MockOptions = { count: 3 }) {
  const source = await startSource(protocol, options);
  onTestFinished(source.close);
  return source;
}

describe("a preview", () => {
  test("shows the first 20 and the total, reads little more, and saves nothing", async () => {
    const source = await start("stac", { count: 5000 });
    const result = await preview(source.url, "stac");
    expect(result).toMatchObject({ read: 20, total: 5000, complete: false });
    expect(result.datasets[0]?.document.title).toBe(source.records[0]!.title);
    expect(source.requests.length).toBeLessThanOrEqual(3);
    expect([await db.dataset.count(), await db.repository.count()]).toEqual([0, 0]);
  });

  test("counts the reasons why there are no datasets", async () => {
    const services = ["a", "b"].map((name) => ({ name, type: "GPServer" }));
    const { url } = await serveDocuments({ "/rest/services": { services } });
    expect(await preview(`${url}/rest/services`, "arcgis")).toMatchObject({
      datasets: [],
      skipped: [{ reason: expect.stringContaining("GPServer"), count: 2 }],
      total: 2,
      complete: true,
    });
  });

  test("keeps what it read before the source failed", async () => {
    const source = await start("stac", { count: 30, pageSize: 5 });
    source.failFrom(source.records[12]!.id, 403);
    expect(await preview(source.url, "stac")).toMatchObject({ read: 10, problem: { remedy: "settings" } });
  });

  test("sends a repository's stored credentials to its own origin only", async () => {
    const echo = () =>
      serveInTest((_, __, { headers }) => ({ collections: [{ id: headers.authorization ?? "none" }] }));
    const [home, elsewhere] = [await echo(), await echo()];
    const credentials = encrypt(JSON.stringify([{ type: "bearer", token: "hush" }]));
    const { id: repositoryId } = await createRepository({ url: home.url, credentials });

    expect((await preview(home.url, "stac", { repositoryId })).datasets[0]?.remoteId).toBe("Bearer hush");
    expect((await preview(elsewhere.url, "stac", { repositoryId })).datasets[0]?.remoteId).toBe("none");
  });
});
