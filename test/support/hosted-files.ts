import { createHash, randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { afterAll, beforeAll } from "vitest";
import { getTable } from "@/lib/datastore/list-tables";
import { recheckTables } from "@/lib/datastore/recheck-tables";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { Distribution } from "@/lib/model/dataset/dataset";
import { createRepository, seedDatasets } from "./fixtures";
import { serve, type LoopbackServer } from "./serve";
import { servedRows, settleImports } from "./tables";
import { followCatalog } from "./tasks";

type Content = string | Buffer | ((response: ServerResponse) => unknown);

/** A server of CSV files that answers conditional requests, and ways to publish them and change them. */
export function useHostedFiles() {
  const files = new Map<string, Content>();
  const statuses: number[] = [];
  let server: LoopbackServer;

  beforeAll(async () => {
    server = await serve((url, response, request) => {
      response.on("finish", () => statuses.push(response.statusCode));
      const content = files.get(url.href);
      if (content === undefined) return response.writeHead(404).end();
      if (typeof content === "function") return content(response);
      const etag = `"${createHash("md5").update(content).digest("hex")}"`;
      return response.writeHead(request.headers["if-none-match"] === etag ? 304 : 200, { etag }).end(content);
    });
  });
  afterAll(() => server.close());

  function host(content: Content, extension = ".csv") {
    const url = `${server.url}/${randomUUID()}${extension}`;
    files.set(url, content);
    return url;
  }

  async function publish(distributions: Distribution[], settings = {}) {
    const repository = await createRepository(settings);
    const revise = async (distributions: Distribution[]) =>
      (await seedDatasets(repository, [{ title: "Seats", distributions }]))[0]!;
    const dataset = await revise(distributions);
    const tables = () =>
      db.dataTable.findMany({ where: { datasetKey: dataset.key }, orderBy: { position: "asc" } });
    return { repository, dataset, revise, tables };
  }

  /** A published dataset with one file, queued but not yet imported. */
  async function queue(content: Content, more: Distribution = {}) {
    const url = host(content);
    const published = await publish([{ downloadUrl: url, ...more }]);
    await followCatalog();
    const { id } = (await published.tables())[0]!;
    async function harvest(next?: Content) {
      if (next !== undefined) files.set(url, next);
      await recheckTables(published.repository.id);
      await settleImports();
    }
    const view = () => getTable(COMMAND_LINE, { id });
    return { ...published, id, url, harvest, view, rows: () => servedRows(id) };
  }

  async function imported(content: Content, more?: Distribution) {
    const table = await queue(content, more);
    await settleImports();
    return table;
  }

  return { files, statuses, server: () => server, host, publish, queue, imported };
}
