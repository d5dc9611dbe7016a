import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db, type Prisma } from "@/lib/db";
import { type ElementSet, isoRecords } from "@/lib/feeds/iso/records";
import { ISO_NAMESPACES } from "../sources/iso-record";
import { indexPage } from "../sources/waf";
import { createRepository, harvestNow } from "../support/fixtures";
import { serveInTest } from "../support/serve-in-test";

const nest = (path: string, content: string): string =>
  path.split("/").reduceRight((inner, name) => `<gmd:${name}>\n${inner}</gmd:${name}>\n`, content);
const text = (path: string, value: string): string =>
  nest(path, `<gco:CharacterString>${value}</gco:CharacterString>`);
const code = (path: string, list: string, value: string): string =>
  nest(path, `<gmd:${list} codeList="https://example.org/codes" codeListValue="${value}"/>`);
const date = (path: string, day: string): string => nest(path, `<gco:Date>${day}</gco:Date>`);

/** No field of the document holds it, so a record that has it is the source's own. */
export const UNMAPPED = "Drawn on linen";

/** A valid ISO 19139 record. */
export function sourceRecord({
  id = "wells",
  title = "Wells of the valley",
  abstract = "Depths of 40 wells.",
  email = "keeper@example.org",
  parent = "",
  supplement = "",
} = {}): string {
  const party = nest(
    "CI_ResponsibleParty",
    text("organisationName", "Water Board") +
      text("contactInfo/CI_Contact/address/CI_Address/electronicMailAddress", email) +
      code("role", "CI_RoleCode", "pointOfContact"),
  );
  const published = date("date", "2019-05-01") + code("dateType", "CI_DateTypeCode", "publication");
  const identification =
    nest("citation/CI_Citation", text("title", title) + nest("date/CI_Date", published)) +
    text("abstract", abstract) +
    nest("pointOfContact", party) +
    text("descriptiveKeywords/MD_Keywords/keyword", "groundwater") +
    text("resourceConstraints/MD_Constraints/useLimitation", "For study alone.") +
    text("language", "eng") +
    text("environmentDescription", UNMAPPED) +
    (supplement && text("supplementalInformation", supplement));
  return (
    `<gmd:MD_Metadata ${ISO_NAMESPACES}>\n` +
    text("fileIdentifier", id) +
    (parent && text("parentIdentifier", parent)) +
    nest("contact", party) +
    date("dateStamp", "2020-02-02") +
    nest("identificationInfo/MD_DataIdentification", identification) +
    "</gmd:MD_Metadata>"
  );
}

/** Harvests a folder of files, which the test may change before it harvests again. */
export async function harvestedFolder(
  files: Record<string, string>,
  settings: Partial<Prisma.RepositoryUncheckedCreateInput> = {},
) {
  const { url } = await serveInTest(({ pathname }) =>
    pathname === "/"
      ? indexPage(Object.keys(files).map((name) => [`${name}.xml`]))
      : files[pathname.slice(1, -4)],
  );
  const repository = await createRepository({ protocol: "waf", url: `${url}/`, ...settings });
  const harvest = () => harvestNow(repository, { mode: "full" });
  await harvest();

  const idOf = async (remoteId: string) =>
    (await db.dataset.findFirstOrThrow({ where: { repositoryId: repository.id, remoteId } })).id;
  const datasetOf = async (remoteId: string) =>
    (await readPublicDatasets({ ids: [await idOf(remoteId)] }))[0];
  const recordOf = async (remoteId: string, set: ElementSet = "full") =>
    (await isoRecords([await datasetOf(remoteId)], set))[0];
  return { repository, harvest, idOf, datasetOf, recordOf };
}

/** For each field, a value that the source's record does not have. */
export const CORRECTIONS = {
  title: "Boreholes",
  description: "Withheld for now.",
  translations: { fr: { title: "Puits", keywords: ["nappe"] } },
  keywords: ["aquifer"],
  themes: ["Inland waters"],
  contacts: [{ name: "Front desk", email: "desk@example.org" }],
  creators: [{ name: "Survey unit" }],
  license: { title: "CC BY 4.0", url: "https://creativecommons.org/licenses/by/4.0/" },
  rights: "Name the source.",
  accessRights: "restricted",
  issued: "2018",
  modified: "2022-03-04",
  updateFrequency: "monthly",
  version: "3",
  languages: ["cy"],
  spatial: { bbox: [1, 2, 3, 4], place: "Lower valley" },
  temporal: { start: "2001", end: "2002" },
  distributions: [{ downloadUrl: "https://example.org/depths.csv", format: "CSV" }],
  lineage: "Measured by rope.",
  thumbnails: [{ url: "https://example.org/wells.png" }],
  resolution: { scale: 5000 },
  referenceSystems: ["Valley grid"],
  hvdCategories: ["http://data.europa.eu/bna/c_43f88346"],
  relations: [{ type: "inSeries", target: "water" }],
};
