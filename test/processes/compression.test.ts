import { expect, it } from "vitest";
import { parseXml } from "@/lib/xml/parse";
import { startPortal } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";

useDatabase();

it("compresses pages, scripts and a feed that comes in pieces, as the client allows", async () => {
  const drafts = Array.from({ length: 120 }, (_, index) => ({ title: `Dataset ${index}` }));
  await seedDatasets(await createRepository(), drafts);
  const portal = await startPortal({}, ["serve", "--no-worker"]);
  try {
    for (const encoding of ["br", "gzip", "identity"]) {
      const read = async (path: string) => {
        const reply = await fetch(portal.url + path, { headers: { "accept-encoding": encoding } });
        expect(reply.status, path).toBe(200);
        expect(reply.headers.get("content-encoding") ?? "identity", path).toBe(encoding);
        expect(reply.headers.get("vary")).toContain("Accept-Encoding");
        return reply.text();
      };
      const feed = await read("/csw?request=GetRecords&resultType=results&maxRecords=500");
      expect(parseXml(feed).all("SearchResults/*")).toHaveLength(120);
      const [script] = /\/_next\/static\/chunks\/webpack[^"]+\.js/.exec(await read("/"))!;
      expect(await read(script)).toContain("function");
    }
  } finally {
    await portal.stop();
  }
});
