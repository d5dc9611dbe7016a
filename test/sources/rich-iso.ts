// ISO 19139 records that use what INSPIRE and the rules for high-value datasets ask for. Prefixes are left out.

export const nest = (path: string, content: string): string =>
  path.split("/").reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content);

export const text = (path: string, value: string): string => nest(`${path}/CharacterString`, value);

export const anchor = (path: string, value: string, href: string): string =>
  nest(path, `<Anchor href="${href}">${value}</Anchor>`);

export const code = (path: string, value: string): string => nest(path, `<Code codeListValue="${value}"/>`);

const date = (day: string, type: string): string =>
  nest("date/CI_Date", nest("date/Date", day) + code("dateType", type));

const party = (path: string, role: string, names: string, email = ""): string =>
  nest(
    `${path}/CI_ResponsibleParty`,
    names +
      text("contactInfo/CI_Contact/address/CI_Address/electronicMailAddress", email) +
      code("role", role),
  );

const keywords = (words: string, thesaurus = ""): string =>
  nest(
    "descriptiveKeywords/MD_Keywords",
    words + (thesaurus && nest("thesaurusName/CI_Citation", thesaurus)),
  );

function extent(name: string, box: number[], [start, end]: string[]): string {
  const sides = ["westBoundLongitude", "southBoundLatitude", "eastBoundLongitude", "northBoundLatitude"];
  const numbers = sides.map((side, index) => nest(`${side}/Decimal`, String(box[index])));
  const period = `<beginPosition>${start}</beginPosition><endPosition>${end}</endPosition>`;
  return nest(
    "extent/EX_Extent",
    text("description", name) +
      nest("geographicElement/EX_GeographicBoundingBox", numbers.join("")) +
      nest("temporalElement/EX_TemporalExtent/extent/TimePeriod", period),
  );
}

const conformity = (title: string, pass: string): string =>
  nest(
    "report/DQ_DomainConsistency/result/DQ_ConformanceResult",
    nest("specification/CI_Citation", title + date("2010-12-08", "publication")) + nest("pass/Boolean", pass),
  );

const online = (url: string, protocol: string, name: string): string =>
  nest(
    "onLine/CI_OnlineResource",
    nest("linkage/URL", url) + text("protocol", protocol) + text("name", name),
  );

interface Parts {
  id: string;
  title: string;
  scope?: string;
  citation?: string;
  identification?: string;
  rest?: string;
}

export function isoWith({
  id,
  title,
  scope = "dataset",
  citation = "",
  identification = "",
  rest = "",
}: Parts): string {
  const about = scope === "service" ? "SV_ServiceIdentification" : "MD_DataIdentification";
  const cited = nest("citation/CI_Citation", text("title", title) + citation);
  const head = text("fileIdentifier", id) + code("language", "eng") + code("hierarchyLevel", scope);
  return nest("MD_Metadata", head + nest(`identificationInfo/${about}`, cited + identification) + rest);
}

const CAPABILITIES = "https://example.org/wms?service=WMS&amp;request=GetCapabilities";

export const RICH_DATASET = isoWith({
  id: "parcels-2024",
  title: "Field parcels 2024",
  citation:
    date("2023-11-02", "creation") +
    date("2024-03-01", "publication") +
    party(
      "citedResponsibleParty",
      "author",
      anchor("individualName", "Survey lead", "https://orcid.org/0000-0000-0000-0001") +
        text("organisationName", "Field Survey"),
    ) +
    party("citedResponsibleParty", "processor", text("organisationName", "Map Works"), "works@example.org"),
  identification:
    text("abstract", "The outline and crop of each field that was declared in 2024.") +
    party(
      "pointOfContact",
      "owner",
      anchor("organisationName", "Land Office", "https://ror.org/00example"),
      "land@example.org",
    ) +
    nest(
      "graphicOverview/MD_BrowseGraphic",
      text("fileName", "https://example.org/parcels.png") + text("fileDescription", "Overview map"),
    ) +
    keywords(text("keyword", "crops")) +
    keywords(
      anchor("keyword", "Land cover", "http://inspire.ec.europa.eu/theme/lc"),
      anchor("title", "GEMET - INSPIRE themes", "http://inspire.ec.europa.eu/theme") +
        date("2008-06-01", "publication"),
    ) +
    keywords(anchor("keyword", "High-value dataset", "http://data.europa.eu/eli/reg_impl/2023/138/oj")) +
    keywords(
      anchor("keyword", "Geospatial", "http://data.europa.eu/bna/c_ac64a52d"),
      anchor("title", "High-value dataset categories", "http://data.europa.eu/bna/asd487ae75"),
    ) +
    anchor(
      "resourceConstraints/MD_LegalConstraints/otherConstraints",
      "Attribution",
      "https://creativecommons.org/licenses/by/4.0/",
    ) +
    nest(
      "spatialResolution/MD_Resolution/equivalentScale/MD_RepresentativeFraction/denominator/Integer",
      "5000",
    ) +
    nest("spatialResolution/MD_Resolution/distance", '<Distance uom="cm">50</Distance>') +
    extent("Mainland", [5, 50, 6, 51], ["2024-01-01", "2024-03-31"]) +
    extent("Islands", [3, 52, 4, 53], ["2024-07-01", "2024-09-30"]),
  rest:
    text("parentIdentifier", "parcels") +
    nest(
      "referenceSystemInfo/MD_ReferenceSystem/referenceSystemIdentifier/RS_Identifier",
      text("code", "25832") + text("codeSpace", "EPSG"),
    ) +
    nest(
      "distributionInfo/MD_Distribution/transferOptions/MD_DigitalTransferOptions",
      online("https://example.org/parcels.zip", "WWW:DOWNLOAD", "All parcels") +
        online(CAPABILITIES, "OGC:WMS", "Map"),
    ) +
    nest(
      "dataQualityInfo/DQ_DataQuality",
      conformity(
        anchor("title", "Interoperability rules", "http://data.europa.eu/eli/reg/2010/1089"),
        "true",
      ) +
        conformity(text("title", "Parcel model 2"), "false") +
        conformity(text("title", "Parcel model 3"), "") +
        text("lineage/LI_Lineage/statement", "Traced from &lt;b&gt;aerial&lt;/b&gt; photographs."),
    ),
});

export const RICH_SERIES = isoWith({ id: "parcels", title: "Field parcels", scope: "series" });

export const RICH_SERVICE = isoWith({
  id: "parcel-maps",
  title: "Parcel maps",
  scope: "service",
  identification:
    nest("serviceType/LocalName", "view") +
    nest("containsOperations/SV_OperationMetadata/connectPoint/CI_OnlineResource/linkage/URL", CAPABILITIES) +
    '<operatesOn href="https://example.org/csw?request=GetRecordById&amp;id=parcels-2024#data"/>' +
    '<operatesOn uuidref="0" href="https://registry.example.org/id/0" title="Hedges"/>' +
    '<operatesOn uuidref="javascript:alert(1)"/>',
});
