import { LICENCES, type Published } from "../sample";
import { emailOf, filesOf, pageOf, type Protocol, publisherOf, type Site, xml } from "./site";

const NAMESPACES = {
  $: {
    "xmlns:csw": "http://www.opengis.net/cat/csw/2.0.2",
    "xmlns:ows": "http://www.opengis.net/ows",
    xmlns: "http://www.isotc211.org/2005/gmd",
    "xmlns:gco": "http://www.isotc211.org/2005/gco",
    "xmlns:gmx": "http://www.isotc211.org/2005/gmx",
    "xmlns:gml": "http://www.opengis.net/gml/3.2",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
  },
};
const PAGE_SIZE = 10;

/** Nests `content` in each element of a path. */
const within = (path: string, content: unknown): object =>
  path.split("/").reduceRight((inner, name) => ({ [name]: inner }), content) as object;

const code = (list: string, value: string): object => ({ [list]: { $: { codeListValue: value } } });

const text = (value: string, french?: string): object => ({
  "gco:CharacterString": value,
  ...(french &&
    within("PT_FreeText/textGroup/LocalisedCharacterString", { $: { locale: "#FR" }, _: french })),
});

function extentOf({ bbox, period }: Published): object {
  const [west, south, east, north] = (bbox ?? []).map((degrees) => ({ "gco:Decimal": degrees }));
  const box = {
    westBoundLongitude: west,
    eastBoundLongitude: east,
    southBoundLatitude: south,
    northBoundLatitude: north,
  };
  const time = period && { "gml:beginPosition": period[0], "gml:endPosition": period[1] };
  return {
    ...within("geographicElement/EX_GeographicBoundingBox", box),
    ...(time && within("temporalElement/EX_TemporalExtent/extent/gml:TimePeriod", time)),
  };
}

function isoRecord(site: Site, dataset: Published): object {
  const french = dataset.translations?.fr;
  const licence = LICENCES[dataset.licence ?? "by"];
  const links = [...filesOf(site, dataset), { name: "About this dataset", url: pageOf(site, dataset) }];
  return {
    fileIdentifier: text(`norvane-${dataset.id}`),
    language: code("LanguageCode", "eng"),
    hierarchyLevel: code("MD_ScopeCode", dataset.type ?? "dataset"),
    dateStamp: { "gco:DateTime": dataset.modified },
    ...within("identificationInfo/MD_DataIdentification", {
      ...within("citation/CI_Citation", {
        title: text(dataset.title, french?.title),
        ...within("date/CI_Date", {
          date: { "gco:Date": dataset.issued.slice(0, 10) },
          dateType: code("CI_DateTypeCode", "publication"),
        }),
        ...(dataset.doi && within("identifier/MD_Identifier/code", text(`https://doi.org/${dataset.doi}`))),
      }),
      abstract: text(dataset.description, french?.description),
      ...within("pointOfContact/CI_ResponsibleParty", {
        organisationName: text(publisherOf(site, dataset)),
        ...within("contactInfo/CI_Contact/address/CI_Address/electronicMailAddress", text(emailOf(site))),
        role: code("CI_RoleCode", "publisher"),
      }),
      ...within(
        "descriptiveKeywords/MD_Keywords/keyword",
        dataset.keywords.map((keyword) => text(keyword)),
      ),
      ...within("resourceConstraints/MD_LegalConstraints/otherConstraints/gmx:Anchor", {
        $: { "xlink:href": licence.url },
        _: licence.title,
      }),
      ...within("topicCategory/MD_TopicCategoryCode", dataset.theme),
      ...within("extent/EX_Extent", extentOf(dataset)),
    }),
    ...within(
      "distributionInfo/MD_Distribution/transferOptions/MD_DigitalTransferOptions/onLine",
      links.map(({ name, url }) => ({ CI_OnlineResource: { linkage: { URL: url }, name: text(name) } })),
    ),
  };
}

export const csw: Protocol = {
  path: "/csw",
  answer(site, { pathname, searchParams }) {
    if (pathname !== "/csw" || searchParams.get("service") !== "CSW") return undefined;
    const reply = (root: string, content: object): string => xml({ [root]: { ...NAMESPACES, ...content } });
    const records = (datasets: Published[]): object => ({
      MD_Metadata: datasets.map((each) => isoRecord(site, each)),
    });

    if (searchParams.get("request") === "GetCapabilities") {
      return reply("csw:Capabilities", {
        "ows:ServiceIdentification": { "ows:Title": site.plan.name, "ows:ServiceType": "CSW" },
      });
    }
    if (searchParams.get("request") === "GetRecordById") {
      return reply(
        "csw:GetRecordByIdResponse",
        records(site.datasets.filter(({ id }) => `norvane-${id}` === searchParams.get("id"))),
      );
    }
    const since = />= '(.+?)'/.exec(searchParams.get("constraint") ?? "")?.[1] ?? "";
    const matches = site.datasets.filter(({ modified }) => modified >= since);
    const start = Number(searchParams.get("startPosition") ?? 1) - 1;
    const end = start + Math.min(PAGE_SIZE, Number(searchParams.get("maxRecords") ?? PAGE_SIZE));
    const paging = {
      $: { numberOfRecordsMatched: matches.length, nextRecord: end < matches.length ? end + 1 : 0 },
    };
    return reply("csw:GetRecordsResponse", {
      "csw:SearchResults": { ...paging, ...records(matches.slice(start, end)) },
    });
  },
};
