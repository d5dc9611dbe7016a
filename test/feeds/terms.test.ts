import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hashOf } from "@/lib/catalog/fingerprint";
import { schemaOrg } from "@/lib/catalog/present/schema-org";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { importEntry } from "@/lib/harvest/listing/import-entry";
import { findHarvester } from "@/lib/harvesters/registry";
import { createHttpClient } from "@/lib/http/client";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { overrideFields } from "@/lib/review/override-fields";
import { parseXml } from "@/lib/xml/parse";
import { ckanPackage } from "../sources/ckan";
import { TURTLE_PREFIXES } from "../sources/dcat";
import { mockRecord } from "../sources/source";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import { readSource } from "../support/read-source";
import { type LoopbackServer, serve } from "../support/serve";
import { serveDocuments } from "../support/serve-in-test";
import { FEEDS } from "./full-dataset";
import { servePortal } from "./portal";

useDatabase();

const CC0 = "https://creativecommons.org/publicdomain/zero/1.0/";
const NC = "https://creativecommons.org/licenses/by-nc-nd/4.0/";
const EU = "http://publications.europa.eu/resource/authority/access-right";
const [A, B] = ["https://example.org/a.zip", "https://example.org/b.zip"];

const termsOf = (document: DatasetDocument) =>
  [document, ...document.distributions].map(({ license, rights, accessRights }) =>
    [license?.url ?? license?.id, rights, accessRights].filter(Boolean).join(" | "),
  );

async function mapped(protocol: string, raw: unknown) {
  const harvester = await findHarvester(protocol);
  const context = {
    url: "https://example.org/",
    options: harvester.options.parse({}),
    http: createHttpClient(),
  };
  const item = importEntry(harvester, context, { remoteId: "1", raw });
  if (item.kind !== "dataset") throw new Error(JSON.stringify(item));
  return item.document;
}

describe("a catalog with terms on its files", () => {
  const catalog = `${TURTLE_PREFIXES}
    <urn:x:photos> a dcat:Dataset; dct:title "Photos"; dcat:distribution <urn:x:1>, <urn:x:2> .
    <urn:x:1> dcat:downloadURL <${A}>; dct:license <${CC0}> .
    <urn:x:2> dcat:downloadURL <${B}>; dct:license <${NC}>; dct:rights "No resale."; dct:accessRights <${EU}/RESTRICTED> .
    <urn:x:nests> a dcat:Dataset; dct:title "Nests"; dct:license <${CC0}>; dct:accessRights <${EU}/NON_PUBLIC>;
      dcat:distribution <urn:x:3>, <urn:x:4> .
    <urn:x:3> dcat:downloadURL <${A}> .
    <urn:x:4> dcat:downloadURL <${B}>; dct:license <${NC}> .
    <urn:x:roosts> a dcat:Dataset; dct:title "Roosts"; dcat:distribution
      [ dcat:downloadURL <${A}>; dct:rights "Credit the office."; dct:accessRights <${EU}/RESTRICTED> ] .
    <${EU}/NON_PUBLIC> <http://www.w3.org/2004/02/skos/core#prefLabel> "nicht öffentlich"@de .`;
  const TERMS = {
    Photos: ["", CC0, `${NC} | No resale. | restricted`],
    Nests: [`${CC0} | non-public`, "", NC],
    Roosts: ["Credit the office. | restricted", ""],
  };
  let portal: LoopbackServer;
  let documents: DatasetDocument[];

  beforeAll(async () => {
    portal = await servePortal();
    const source = await serve(() => catalog);
    await harvestNow(await createRepository({ protocol: "dcat", url: source.url }));
    await source.close();
    const ids = (await db.dataset.findMany()).map(({ id }) => id);
    documents = (await readPublicDatasets({ ids })).map(({ document }) => document);
  });
  afterAll(() => portal.close());

  const byTitle = (all: DatasetDocument[]) =>
    Object.fromEntries(all.map((each) => [each.title, termsOf(each)]));

  test("keeps each file's own, and gives no dataset one file's", () => {
    expect(byTitle(documents)).toEqual(TERMS);
  });

  test.each(FEEDS)("says the same in $path $options", async ({ path, protocol, options }) => {
    const { datasets } = await readSource(await findHarvester(protocol), portal.url + path, { options });
    // DCAT-US demands an access level of every dataset.
    const Photos = path === "/data.json" ? ["restricted", CC0, `${NC} | No resale.`] : TERMS.Photos;
    expect(byTitle(datasets.map(({ document }) => document))).toEqual({ ...TERMS, Photos });
  });

  test("says the same in schema.org", () => {
    const photos = documents.find(({ title }) => title === "Photos")!;
    const page = { url: "https://example.org/", catalog: { name: "Portal", url: "https://example.org/" } };
    const described = JSON.parse(schemaOrg(photos, photos, page));
    expect(described.license).toBeUndefined();
    expect(described.distribution).toMatchObject([
      { license: CC0 },
      { license: NC, conditionsOfAccess: "Restricted access. No resale." },
    ]);
  });
});

test.each([
  [
    "dcat",
    {
      title: "T",
      distribution: [
        { downloadURL: A, license: CC0 },
        { downloadURL: B, license: NC },
      ],
    },
    ["", CC0, NC],
  ],
  [
    "dcat",
    { title: "T", distribution: [{ downloadURL: A, license: CC0 }, { downloadURL: B }] },
    ["", CC0, ""],
  ],
  [
    "dcat",
    {
      title: "T",
      distribution: [
        { downloadURL: A, license: NC },
        { downloadURL: B, license: NC },
      ],
    },
    [NC, "", ""],
  ],
  ["dcat", { title: "T", accessLevel: "restricted public", rights: "Ask us." }, ["Ask us. | restricted"]],
  ["dcat", { title: "T", accessLevel: "Non-Public" }, ["non-public"]],
  [
    "ckan",
    {
      title: "T",
      resources: [
        { url: A, license: CC0 },
        { url: B, license: NC, rights: NC },
      ],
    },
    ["", CC0, NC],
  ],
  ["ckan", { title: "T", access_rights: `${EU}/NON_PUBLIC`, rights: "Ask us." }, ["Ask us. | non-public"]],
  ["ckan", { title: "T", access_rights: "Ask us." }, ["Ask us."]],
  ["ckan", { title: "T", extras: [{ key: "accessLevel", value: "non-public" }] }, ["non-public"]],
  [
    "stac",
    { id: "T", license: "CC0-1.0", assets: { a: { href: A }, b: { href: B, license: "CC-BY-NC-4.0" } } },
    ["CC0-1.0", "", "CC-BY-NC-4.0"],
  ],
  ["ogc-api", { id: "T", properties: { accessRights: "restricted" } }, ["restricted"]],
  ["sensorthings", { name: "T", properties: { accessRights: "non-public" } }, ["non-public", ""]],
])("%s reads the terms of %j", async (protocol, raw, terms) => {
  expect(termsOf(await mapped(protocol, raw))).toEqual(terms);
});

const oai = (metadata: string) => `<record><metadata>${metadata}</metadata></record>`;
const dc = (rights: string) => oai(`<dc><title>T</title><type>Dataset</type><rights>${rights}</rights></dc>`);
const datacite = (rights: string) =>
  oai(`<resource><titles><title>T</title></titles><resourceType>Dataset</resourceType>${rights}</resource>`);
const iso = (constraints: string) =>
  `<MD_Metadata><identificationInfo><MD_DataIdentification><citation><CI_Citation><title>T</title></CI_Citation></citation>
   <resourceConstraints><MD_LegalConstraints>${constraints}</MD_LegalConstraints></resourceConstraints>
   </MD_DataIdentification></identificationInfo></MD_Metadata>`;
const inspire = (code: string) =>
  iso(
    `<otherConstraints><Anchor href="http://inspire.ec.europa.eu/metadata-codelist/LimitationsOnPublicAccess/${code}"/></otherConstraints>`,
  );

test.each([
  ["oai-pmh", "public", dc("info:eu-repo/semantics/openAccess")],
  ["oai-pmh", "non-public", dc("info:eu-repo/semantics/closedAccess")],
  [
    "oai-pmh",
    "info:eu-repo/semantics/embargoedAccess | restricted",
    dc("info:eu-repo/semantics/embargoedAccess"),
  ],
  [
    "oai-pmh",
    "restricted",
    datacite(`<rights rightsURI="http://purl.org/coar/access_right/c_16ec">restricted access</rights>`),
  ],
  ["oai-pmh", `${CC0}\n\n${NC}`, datacite(`<rights rightsURI="${CC0}"/><rights rightsURI="${NC}"/>`)],
  [
    "csw",
    "restricted | restricted",
    iso(`<accessConstraints><Code codeListValue="restricted"/></accessConstraints>`),
  ],
  ["csw", "restricted", iso(`<useConstraints><Code codeListValue="restricted"/></useConstraints>`)],
  ["csw", "non-public", iso(`<classification><Code codeListValue="secret"/></classification>`)],
  ["csw", "public", inspire("noLimitations")],
  ["csw", "restricted", inspire("INSPIRE_Directive_Article13_1e")],
])("%s reads %j", async (protocol, terms, xml) => {
  expect(termsOf(await mapped(protocol, parseXml(xml)))).toEqual([terms]);
});

test("whatever the terms, each file ends up under those that the source gave it", async () => {
  const license = fc.constantFrom(undefined, CC0, NC);
  const property = fc.asyncProperty(license, fc.array(license, { maxLength: 4 }), async (own, files) => {
    const distribution = files.map((license, index) => ({ downloadURL: `${A}?${index}`, license }));
    const document = await mapped("dcat", { title: "T", license: own, distribution });
    expect(document.distributions.map((file) => (file.license ?? document.license)?.url)).toEqual(
      files.map((file) => file ?? own),
    );
  });
  await fc.assert(property, { seed: 13 });
});

test("access rights can be locked and overridden", async () => {
  const documents = { "/data.json": [{ identifier: "1", title: "Wells", accessLevel: "non-public" }] };
  const { url } = await serveDocuments(documents);
  const repository = await createRepository({
    protocol: "dcat",
    url: `${url}/data.json`,
    lockedFields: '["accessRights"]',
  });
  await harvestNow(repository);
  documents["/data.json"] = [{ identifier: "1", title: "New wells", accessLevel: "public" }];
  await harvestNow(repository);
  const { id } = await db.dataset.findFirstOrThrow({ where: { repositoryId: repository.id } });
  const shown = async () => (await readPublicDatasets({ ids: [id] }))[0]?.document;
  expect(await shown()).toMatchObject({ title: "New wells", accessRights: "non-public" });

  await overrideFields(COMMAND_LINE, { id, overrides: { accessRights: "restricted" } });
  expect((await shown())?.accessRights).toBe("restricted");
  await expect(overrideFields(COMMAND_LINE, { id, overrides: { accessRights: "friends" } })).rejects.toThrow(
    "correcting",
  );
});

describe("a document of format 1", () => {
  test.each([
    [{ rights: "NON_PUBLIC\nAsk us." }, "Ask us. | non-public"],
    [{ extras: { accessLevel: "restricted public" } }, "restricted"],
    [{ rights: "info:eu-repo/semantics/closedAccess" }, "non-public"],
    [{ rights: "Ask us." }, "Ask us."],
  ])("with %j reads as %j", async (fields, terms) => {
    const [dataset] = await seedDatasets(await createRepository(), [{ title: "Old", ...fields }]);
    const [read] = await readPublicDatasets({ ids: [dataset!.id] });
    expect(termsOf(read!.document)).toEqual([terms]);
  });

  test("keeps its hash when its record has none of the new terms", async () => {
    const shared = { title: "T", resources: [A, B].map((url) => ({ url, license: NC })) };
    const documents = [await mapped("ckan", ckanPackage(mockRecord(1))), await mapped("ckan", shared)].map(
      // Format 1 had no place for these.
      (document) => ({
        ...document,
        groups: undefined,
        distributions: document.distributions.map((file) => ({ ...file, issued: undefined })),
      }),
    );
    // As commit 2bd7483 hashed them.
    expect(documents.map((document) => hashOf(JSON.stringify(document)))).toEqual([
      "yBYGWkZa5KVtFVqrhNodjr",
      "jTsMbQfcMoC4oVSY+nrmgf",
    ]);
  });
});
