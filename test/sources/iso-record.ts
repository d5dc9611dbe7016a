import { escapeXml } from "@/lib/xml/element";
import type { MockRecord } from "./source";

export const ISO_NAMESPACES = [
  'xmlns:gmd="http://www.isotc211.org/2005/gmd"',
  'xmlns:gco="http://www.isotc211.org/2005/gco"',
  'xmlns:gmx="http://www.isotc211.org/2005/gmx"',
  'xmlns:gml="http://www.opengis.net/gml/3.2"',
  'xmlns:xlink="http://www.w3.org/1999/xlink"',
].join(" ");

export const ABSTRACT =
  "Surveyed every year by the district office, and checked against aerial photographs. ".repeat(8);

const text = (name: string, value: string): string =>
  `<gmd:${name}>\n  <gco:CharacterString>${escapeXml(value)}</gco:CharacterString>\n</gmd:${name}>\n`;

const code = (name: string, list: string, value: string): string =>
  `<gmd:${name}><gmd:${list} codeList="http://standards.iso.org/iso/19139/resources/gmxCodelists.xml#${list}" codeListValue="${value}"/></gmd:${name}>\n`;

/** Nests `content` in each element of a path. */
const within = (path: string, content: string): string =>
  path.split("/").reduceRight((inner, name) => `<gmd:${name}>\n${inner}</gmd:${name}>\n`, content);

const party = (role: string): string =>
  within(
    "CI_ResponsibleParty",
    text("organisationName", "District Survey Office") +
      within(
        "contactInfo/CI_Contact",
        within("phone/CI_Telephone", text("voice", "+44 20 7946 0000")) +
          within(
            "address/CI_Address",
            text("deliveryPoint", "1 Survey Row") +
              text("city", "Exampleton") +
              text("electronicMailAddress", "survey@example.org"),
          ),
      ) +
      code("role", "CI_RoleCode", role),
  );

const date = (day: string, type: string): string =>
  within(
    "date/CI_Date",
    within("date", `<gco:Date>${day}</gco:Date>`) + code("dateType", "CI_DateTypeCode", type),
  );

const keywords = (thesaurus: string, words: string[]): string =>
  within(
    "descriptiveKeywords/MD_Keywords",
    words.map((word) => text("keyword", word)).join("") +
      within("thesaurusName/CI_Citation", text("title", thesaurus) + date("2008-06-01", "publication")),
  );

const link = (url: string, protocol: string): string =>
  within(
    "onLine/CI_OnlineResource",
    within("linkage", `<gmd:URL>${url}</gmd:URL>`) + text("protocol", protocol) + text("name", "survey"),
  );

const SIDES = {
  westBoundLongitude: 5,
  eastBoundLongitude: 6,
  southBoundLatitude: 50,
  northBoundLatitude: 51,
};
const BOX = Object.entries(SIDES).map(([side, degrees]) =>
  within(side, `<gco:Decimal>${degrees}</gco:Decimal>`),
);
const PERIOD = `<gml:TimePeriod gml:id="t"><gml:beginPosition>2001-01-01</gml:beginPosition><gml:endPosition>2020-12-31</gml:endPosition></gml:TimePeriod>`;
const LICENCE = `<gmx:Anchor xlink:href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</gmx:Anchor>`;

const DESCRIPTION =
  text("abstract", ABSTRACT) +
  ["pointOfContact", "custodian", "publisher"].map((role) => within("pointOfContact", party(role))).join("") +
  keywords("GEMET - INSPIRE themes, version 1.0", ["Land use"]) +
  keywords("Local terms", ["survey", "district", "planning", "environment", "annual", "open data"]) +
  within("resourceConstraints/MD_LegalConstraints/otherConstraints", LICENCE) +
  within("topicCategory/MD_TopicCategoryCode", "inlandWaters") +
  within(
    "extent/EX_Extent",
    within("geographicElement/EX_GeographicBoundingBox", BOX.join("")) +
      within("temporalElement/EX_TemporalExtent/extent", PERIOD),
  );
const CONTACT = within("contact", party("pointOfContact"));
const LINEAGE = within("dataQualityInfo/DQ_DataQuality/lineage/LI_Lineage", text("statement", ABSTRACT));

/** An ISO 19139 record of about 10 KB. Inside a page, the namespaces are declared by the page. */
export function isoRecord({ id, title, modified }: MockRecord, namespaces = ISO_NAMESPACES): string {
  const citation = within("citation/CI_Citation", text("title", title) + date("2021-03-01", "publication"));
  const links =
    link(`https://example.org/files/${id}.zip`, "WWW:DOWNLOAD-1.0-http--download") +
    link("https://example.org/ows", "OGC:WMS") +
    link(`https://example.org/about/${id}`, "WWW:LINK-1.0-http--link");
  return `<gmd:MD_Metadata ${namespaces}>
${text("fileIdentifier", id)}${code("language", "LanguageCode", "eng")}${code("hierarchyLevel", "MD_ScopeCode", "dataset")}${CONTACT}
${within("dateStamp", `<gco:DateTime>${modified}</gco:DateTime>`)}
${within("identificationInfo/MD_DataIdentification", citation + DESCRIPTION)}
${within("distributionInfo/MD_Distribution/transferOptions/MD_DigitalTransferOptions", links)}${LINEAGE}</gmd:MD_Metadata>`;
}
