import { beforeAll, expect, test } from "vitest";
import { freePort } from "../support/cli";
import { useDatabase } from "../support/database";
import { harvestUrl } from "./harvest-url";
import { ini } from "./programs";
import { workshop } from "./real-server";

useDatabase();
const virtuoso = workshop();
const [sqlPort, httpPort] = [await freePort(), await freePort()];
const origin = `http://127.0.0.1:${httpPort}`;
const COUNT = 150;

const dataset = (index: number) => `
<https://example.org/datové-sady/${index}> a dcat:Dataset ;
  dct:title "River ${index}"@en, "Rivière ${index}"@fr ;
  dct:modified "2024-03-01"^^<http://www.w3.org/2001/XMLSchema#date> ;
  dct:publisher <https://example.org/authority> ;
  dcat:keyword "water" ;
  dcat:distribution [ a dcat:Distribution ; dcat:downloadURL <https://example.org/${index}.zip> ] ,
    <https://example.org/dataset/${index}/page> .
<https://example.org/dataset/${index}/page> a dcat:Distribution ; dcat:accessURL <https://example.org/${index}> .`;

beforeAll(async () => {
  virtuoso.write({
    "virtuoso.ini": ini({
      Database: { DatabaseFile: "store.db", TransactionFile: "store.trx", ErrorLogFile: "store.log" },
      Parameters: { ServerPort: `127.0.0.1:${sqlPort}`, DisableUnixSocket: 1, DirsAllowed: "." },
      HTTPServer: { ServerPort: `127.0.0.1:${httpPort}`, ServerThreads: 10 },
      // Fewer rows than there are datasets, so that every long answer is cut off.
      SPARQL: { ResultSetMaxRows: 100 },
    }),
    "seed.ttl": `@prefix dcat: <http://www.w3.org/ns/dcat#> . @prefix dct: <http://purl.org/dc/terms/> .
      <https://example.org/authority> <http://xmlns.com/foaf/0.1/name> "River Authority" .
      ${Array.from({ length: COUNT }, (_, index) => dataset(index)).join("\n")}`,
  });
  await virtuoso.start("virtuoso-t", ["+foreground", "+configfile", "virtuoso.ini"], `${origin}/sparql`);
  // Every new database starts with the login dba.
  const load = "exec=DB.DBA.TTLP(file_to_string('seed.ttl'), '', 'https://example.org/graph');";
  await virtuoso.run("isql-vt", [`127.0.0.1:${sqlPort}`, "dba", "dba", load]);
});

test("its DCAT datasets are harvested whole through a cap on result rows, with accents in their IRIs", async () => {
  const { counts, documents, harvest } = await harvestUrl(origin, "sparql");
  expect(counts).toEqual({ added: COUNT });
  const found = await documents();
  for (let index = 0; index < COUNT; index++) {
    expect(found[`https://example.org/datové-sady/${index}`]).toMatchObject({
      title: `River ${index}`,
      translations: { fr: { title: `Rivière ${index}` } },
      publisher: { name: "River Authority" },
      modified: "2024-03-01",
      distributions: { length: 2 },
    });
  }
  expect(await harvest("full")).toEqual({ unchanged: COUNT });
});
