import { describe, expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { misbehave, type Quirk } from "@/test/sources/misbehave";
import mock, { oaiError, oaiReply } from "@/test/sources/oai-pmh";
import { readSource } from "@/test/support/read-source";
import oaiPmh from ".";

const start = (quirk?: Quirk, count = 25) => misbehave(mock, { count, pageSize: 10 }, quirk);
const read = ({ url }: { url: string }, context = {}) => readSource(oaiPmh, url, context);

const record = (id: string, metadata: string) =>
  `<record><header><identifier>${id}</identifier></header><metadata>${metadata}</metadata></record>`;
const listing = (...records: string[]) =>
  start(() => oaiReply(`<ListRecords>${records.join("")}</ListRecords>`));

describe("paging", () => {
  test.each([
    ["absent", ""],
    ["empty", "<resumptionToken/>"],
    ["blank, with attributes", '<resumptionToken cursor="20">\n</resumptionToken>'],
  ])("a token that is %s ends the list", async (_, token) => {
    const source = await start((_, usual) =>
      usual().replace(/<resumptionToken[^>]*><\/resumptionToken>/, token),
    );
    expect(await read(source)).toMatchObject({ datasets: { length: 25 }, end: { coverage: "complete" } });
    expect(source.requests).toHaveLength(4);
  });

  test("a token that expires restarts the list and doubles nothing", async () => {
    let expiries = 1;
    const source = await start((query, _, response) =>
      query.resumptionToken?.endsWith("/20") && expiries-- > 0
        ? response.writeHead(422).end(oaiError("badResumptionToken"))
        : undefined,
    );
    expect(await read(source)).toMatchObject({ items: { length: 25 }, end: { coverage: "complete" } });
    expiries = Infinity;
    expect(await read(source)).toMatchObject({
      items: { length: 20 },
      end: undefined,
      error: { code: "cursor-expired" },
    });
  });

  test("pycsw wants its selection with each token, and ends with the token 0", async () => {
    const source = await start(({ verb, resumptionToken, metadataPrefix, set }) => {
      if (verb !== "ListRecords") return undefined;
      if (!metadataPrefix || set !== "s") return oaiError("badArgument");
      const page = record(resumptionToken ?? "1", "<dc><title>t</title><type>dataset</type></dc>");
      return oaiReply(
        `<ListRecords>${page}<resumptionToken>${resumptionToken === "2" ? 0 : 2}</resumptionToken></ListRecords>`,
      );
    });
    expect(await read(source, { options: { set: "s" } })).toMatchObject({
      items: { length: 2 },
      end: { coverage: "complete" },
    });
  });

  test("a set in the URL is the set that is harvested", async () => {
    const source = await start(undefined, 1);
    await read({ url: `${source.url}?verb=ListRecords&set=physics` });
    expect(source.requests.map(({ searchParams }) => searchParams.get("set"))).toEqual([null, "physics"]);
  });

  test("a list that stops short of its announced size is incomplete", async () => {
    const source = await start((query) => (query.resumptionToken ? oaiError("noRecordsMatch") : undefined));
    expect((await read(source)).end?.coverage).toBe("incomplete");
  });

  test("no changes is an empty list, and a refused date lists everything", async () => {
    const since = new Date();
    expect(await read(await start(), { since })).toMatchObject({ items: [], end: { coverage: "changes" } });
    const refusing = await start((query) => (query.from ? oaiError("badArgument") : undefined));
    expect(await read(refusing, { since })).toMatchObject({
      items: { length: 25 },
      end: { coverage: "complete" },
    });
  });
});

describe("formats", () => {
  test("DataCite is preferred, even when the list of formats cannot be read", async () => {
    for (const quirk of [
      undefined,
      (query) => (query.verb === "ListRecords" ? undefined : "<html>Down</html>"),
    ] as Quirk[]) {
      expect((await read(await start(quirk))).end?.memory).toBe("oai_datacite");
    }
  });

  test("a refused format gives way to Dublin Core, unless it is already in use", async () => {
    const source = await start((query) =>
      query.metadataPrefix === "oai_datacite" ? oaiError("cannotDisseminateFormat") : undefined,
    );
    expect((await read(source)).end?.memory).toBe("oai_dc");
    expect(await read(source, { memory: "oai_datacite" })).toMatchObject({
      items: [],
      error: { code: "source-exception" },
    });
  });

  test("a passing failure does not switch the format", async () => {
    const source = await start((query) =>
      query.metadataPrefix === "oai_datacite" ? "<html>Down</html>" : undefined,
    );
    expect(await read(source)).toMatchObject({ items: [], error: { code: "html-page" } });
  });
});

describe("records", () => {
  const mixed = () =>
    listing(
      record(
        "uri",
        "<dc><title>t</title><type>publishedVersion</type><type>http://purl.org/coar/resource_type/c_ddb1</type></dc>",
      ),
      record("spaced", "<dc><title>t</title><type>doc-type:ResearchData</type></dc>"),
      record("survey", "<dc><title>t</title><type>Survey data</type></dc>"),
      record("untyped", "<dc><title>t</title></dc>"),
      record(
        "code",
        '<resource><titles><title>t</title></titles><resourceType resourceTypeGeneral="Software">For a dataset</resourceType></resource>',
      ),
      record("hollow", ""),
      '<record><header status="deleted"><identifier>gone</identifier></header></record>',
    );
  const kept = async (options: object) =>
    (await read(await mixed(), { options })).datasets.map(({ remoteId }) => remoteId);

  test("the keep list and keep-all choose the datasets", async () => {
    expect(await kept({})).toEqual(["uri", "spaced"]);
    expect(await kept({ types: ["survey"] })).toEqual(["survey"]);
    expect(await kept({ keepAll: true })).toEqual(["uri", "spaced", "survey", "untyped", "code"]);
  });

  test("a deletion is reported, and a live record without metadata fails instead of vanishing", async () => {
    expect((await read(await mixed())).items.slice(-2)).toMatchObject([
      { kind: "failed", remoteId: "hollow" },
      { kind: "deleted", remoteId: "gone" },
    ]);
  });

  test("illegal characters in a title or an error are not stored", async () => {
    const { datasets } = await read(
      await listing(record("a", "<dc><title>A\vB\0C</title><type>dataset</type></dc>")),
    );
    expect(datasets[0].document.title).toBe("A B C");
    expect(datasets[0].original).toContain("<title>A B C</title>");
    const { error } = await read(await start(() => oaiReply('<error code="badVerb">A\0B</error>')));
    expect(error?.message).toContain("badVerb: A B");
  });

  test("Dublin Core is mapped whole", async () => {
    const fields = `<title>Rivers</title><title xml:lang="fre">Rivières</title><type>Dataset</type><creator>Lab</creator><subject>water</subject>
      <identifier>doi:10.5072/x</identifier><identifier>https://example.org/x.csv</identifier><date>2021-05-01</date><date>2020</date>
      <rights>info:eu-repo/semantics/openAccess</rights><rights>https://creativecommons.org/licenses/by/4.0/</rights><language>eng</language>
      <coverage>Wales</coverage><coverage>2001/2005</coverage><coverage>northlimit=53; southlimit=51; westlimit=-5; eastlimit=-3</coverage>`;
    expect((await read(await listing(record("a", `<dc>${fields}</dc>`)))).datasets[0].document).toMatchObject(
      {
        title: "Rivers",
        translations: { fr: { title: "Rivières" } },
        identifiers: ["doi:10.5072/x", "https://example.org/x.csv"],
        landingPage: "https://doi.org/10.5072/x",
        issued: "2020",
        languages: ["en"],
        license: { url: "https://creativecommons.org/licenses/by/4.0/" },
        spatial: { bbox: [-5, 51, -3, 53], place: "Wales" },
        temporal: { start: "2001", end: "2005" },
        distributions: [{ downloadUrl: "https://example.org/x.csv", format: "CSV" }],
      },
    );
  });

  test("DataCite is mapped whole", async () => {
    expect((await read(await start(undefined, 1))).datasets[0].document).toMatchObject({
      publisher: { name: "Example University" },
      creators: { length: 4 },
      license: { id: "cc-by-4.0", title: "CC BY 4.0" },
      issued: "2021-03-01",
      modified: "2024-01-01T00:00:00Z",
      temporal: { start: "2001", end: "2020" },
      spatial: { bbox: [5, 50, 5, 50] },
      landingPage: "https://doi.org/10.5072/record-000000",
      distributions: [{ format: "ZIP" }],
    });
  });
});

test("detection suggests dataset sets, and puts one first only if it holds them all", async () => {
  const sets = [
    ["col_1", "Theses"],
    ["col_2", "Physics datasets"],
    ["doc-type:ResearchData", "Data"],
  ];
  const list = sets
    .map(([spec, name]) => `<set><setSpec>${spec}</setSpec><setName>${name}</setName></set>`)
    .join("");
  const source = await start((query) =>
    query.verb === "ListSets" ? oaiReply(`<ListSets>${list}</ListSets>`) : undefined,
  );
  const found = await oaiPmh.detect!({ url: new URL(source.origin), http: createHttpClient() });
  expect(found.sort((a, b) => b.confidence - a.confidence).map(({ options }) => options?.set)).toEqual([
    "doc-type:ResearchData",
    undefined,
    "col_2",
  ]);
});

test("Dataverse's notice for a dataset that it could not export is no deletion", async () => {
  const header = (id: string, status = "") =>
    `<header ${status}><identifier>doi:10.5072/${id}</identifier><datestamp>2024-01-01T00:00:00Z</datestamp></header>`;
  const notice = (id: string) => header(id, 'status="deleted"');
  const source = await start(({ verb }) =>
    verb === "ListIdentifiers"
      ? oaiReply(`<ListIdentifiers>${header("live")}${notice("gone")}</ListIdentifiers>`)
      : oaiReply(
          `<ListRecords><record>${notice("live")}</record><record>${notice("gone")}</record></ListRecords>`,
        ),
  );
  expect((await read(source)).items).toMatchObject([
    { kind: "failed", remoteId: "doi:10.5072/live" },
    { kind: "deleted", remoteId: "doi:10.5072/gone" },
  ]);
});

test("DSpace's own word for a type counts where DataCite's is Other", async () => {
  const typed = (general: string, own: string) =>
    record(
      own,
      `<resource><titles><title>A</title></titles><resourceType resourceTypeGeneral="${general}">${own}</resourceType></resource>`,
    );
  const source = await listing(
    typed("Other", "Research Data"),
    typed("Other", "Poster"),
    typed("Software", "dataset tools"),
  );
  expect((await read(source)).datasets).toMatchObject([{ remoteId: "Research Data" }]);
});
