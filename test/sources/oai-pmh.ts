import { escapeXml } from "@/lib/xml/element";
import { ABSTRACT } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const PAGE_SIZE = 100;

export const oaiReply = (body: string): string => `<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>${new Date().toISOString().slice(0, 19)}Z</responseDate>${body}</OAI-PMH>`;

export const oaiError = (code: string): string => oaiReply(`<error code="${code}">Refused</error>`);

const header = ({ id, modified }: MockRecord): string =>
  `<header><identifier>oai:example.org:${id}</identifier><datestamp>${modified}</datestamp></header>`;

function oaiRecord(record: MockRecord, prefix: string): string {
  return `<record>${header(record)}<metadata>${prefix === "oai_dc" ? dublinCore(record) : datacite(record)}</metadata></record>`;
}

const dublinCore = ({ id, title }: MockRecord): string =>
  `<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>${escapeXml(title)}</dc:title><dc:type>Dataset</dc:type><dc:description>${ABSTRACT}</dc:description>
<dc:identifier>https://example.org/records/${id}</dc:identifier></oai_dc:dc>`;

const CREATORS = ["Survey Office", "Soil Laboratory", "River Institute", "Field Station"].map(
  (name) =>
    `<creator><creatorName nameType="Organizational">${name}</creatorName><affiliation>Example University</affiliation></creator>`,
);
const SUBJECTS = ["survey", "district", "planning", "environment", "annual"].map(
  (word) => `<subject>${word}</subject>`,
);

const datacite = ({
  id,
  title,
  modified,
}: MockRecord): string => `<resource xmlns="http://datacite.org/schema/kernel-4">
<identifier identifierType="DOI">10.5072/${id}</identifier><creators>${CREATORS.join("\n")}</creators>
<titles><title>${escapeXml(title)}</title></titles><publisher>Example University</publisher><publicationYear>2021</publicationYear>
<subjects>${SUBJECTS.join("\n")}</subjects><language>en</language><resourceType resourceTypeGeneral="Dataset"/>
<dates><date dateType="Issued">2021-03-01</date><date dateType="Updated">${modified}</date><date dateType="Collected">2001/2020</date></dates>
<relatedIdentifiers><relatedIdentifier relatedIdentifierType="URL" relationType="HasPart">https://example.org/files/${id}.zip</relatedIdentifier></relatedIdentifiers>
<rightsList><rights rightsURI="https://creativecommons.org/licenses/by/4.0/" rightsIdentifier="cc-by-4.0">CC BY 4.0</rights></rightsList>
<descriptions><description descriptionType="Abstract">${ABSTRACT}</description><description descriptionType="Methods">${ABSTRACT}</description></descriptions>
<geoLocations><geoLocation><geoLocationPoint><pointLongitude>5</pointLongitude><pointLatitude>50</pointLatitude></geoLocationPoint></geoLocation></geoLocations>
</resource>`;

const PREFIXES = ["oai_dc", "oai_datacite"];
const FORMATS = PREFIXES.map(
  (prefix) => `<metadataFormat><metadataPrefix>${prefix}</metadataPrefix></metadataFormat>`,
);

export default {
  path: "/oai",
  handler: (catalog) => (url, response) => {
    if (url.pathname !== "/oai") return notFound(response);
    const { verb, resumptionToken, ...selection } = Object.fromEntries(url.searchParams);
    response.setHeader("content-type", "text/xml");
    if (verb === "Identify")
      return oaiReply("<Identify><repositoryName>District research data</repositoryName></Identify>");
    if (verb === "ListMetadataFormats")
      return oaiReply(`<ListMetadataFormats>${FORMATS.join("")}</ListMetadataFormats>`);
    if (verb === "GetRecord") {
      const record = catalog.find(selection.identifier?.replace("oai:example.org:", "") ?? "");
      return record
        ? oaiReply(`<GetRecord>${oaiRecord(record, selection.metadataPrefix ?? "")}</GetRecord>`)
        : oaiError("idDoesNotExist");
    }
    const light = verb === "ListIdentifiers";
    if (verb !== "ListRecords" && !light) return oaiError(verb === "ListSets" ? "noSetHierarchy" : "badVerb");
    if (resumptionToken && Object.keys(selection).length) return oaiError("badArgument");

    const [prefix = "", from = "", until = "", offset = "0"] = resumptionToken?.split("/") ?? [
      selection.metadataPrefix,
      selection.from,
      selection.until,
    ];
    if (!PREFIXES.includes(prefix)) return oaiError("cannotDisseminateFormat");
    if (from && until && from.length !== until.length) return oaiError("badArgument");
    const isWithin = ({ modified }: MockRecord) =>
      modified.slice(0, 19) >= from.slice(0, 19) &&
      (!until || modified.slice(0, Math.min(until.length, 19)) <= until.slice(0, 19));
    const matches = from || until ? catalog.records.filter(isWithin) : catalog.records;
    if (matches.length === 0) return oaiError("noRecordsMatch");

    const reach = Math.min(matches.length, catalog.searchWindow);
    const end = Math.min(Number(offset) + Math.min(PAGE_SIZE, catalog.pageSize), reach);
    const records = catalog
      .send(matches.slice(Number(offset), end), { light })
      .map((record) => (light ? header(record) : oaiRecord(record, prefix)));
    const token = `<resumptionToken completeListSize="${matches.length}">${end < reach ? `${prefix}/${from}/${until}/${end}` : ""}</resumptionToken>`;
    // A list that fits on one page has no token.
    return oaiReply(
      `<${verb}>${records.join("\n")}${records.length < matches.length ? token : ""}</${verb}>`,
    );
  },
} satisfies MockProtocol;
