import { escapeXml } from "@/lib/xml/element";
import { ABSTRACT } from "./iso-record";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const SCHEMAS = "http://www.sdmx.org/resources/sdmxml/schemas/v2_1";

const annotation = (type: string, title: string): string =>
  `<c:Annotation><c:AnnotationTitle>${title}</c:AnnotationTitle><c:AnnotationType>${type}</c:AnnotationType></c:Annotation>`;

export const dataflow = ({ id, title, modified }: MockRecord, version = "1.0"): string =>
  `<s:Dataflow id="${id}" agencyID="STAT" version="${version}" urn="urn:sdmx:org.sdmx.infomodel.datastructure.Dataflow=STAT:${id}(${version})">
<c:Annotations>${annotation("UPDATE_DATA", modified)}${annotation("OBS_COUNT", "95814")}
${annotation("OBS_PERIOD_OVERALL_OLDEST", "2002-Q2")}${annotation("OBS_PERIOD_OVERALL_LATEST", "2020-Q3")}</c:Annotations>
<c:Name xml:lang="fr">Tableau ${id}</c:Name><c:Name xml:lang="en">${escapeXml(title)}</c:Name><c:Description xml:lang="en">${ABSTRACT}</c:Description>
<s:Structure><Ref id="DSD" version="1.0" agencyID="STAT" package="datastructure" class="DataStructure"/></s:Structure></s:Dataflow>`;

export const structureMessage = (dataflows: string[]): string =>
  `<m:Structure xmlns:m="${SCHEMAS}/message" xmlns:s="${SCHEMAS}/structure" xmlns:c="${SCHEMAS}/common">
<m:Header><m:ID>IREF1</m:ID><m:Prepared>${new Date().toISOString()}</m:Prepared></m:Header>
<m:Structures><s:Dataflows>${dataflows.join("\n")}</s:Dataflows></m:Structures></m:Structure>`;

export default {
  path: "/rest",
  handler: (catalog) => (url, response) => {
    if (!url.pathname.startsWith("/rest/dataflow")) return notFound(response);
    response.setHeader("content-type", "application/vnd.sdmx.structure+xml;version=2.1");
    return structureMessage(catalog.send(catalog.records).map((record) => dataflow(record)));
  },
} satisfies MockProtocol;
