import type { ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

// Documents of any size, made piece by piece so that whoever serves them holds none.

/** Sends pieces as fast as the client takes them, and stops when it hangs up. */
export async function pour(response: ServerResponse, pieces: Iterable<string | Buffer>) {
  await pipeline(Readable.from(pieces), response).catch(() => {});
  return response;
}

const WORDS = "river soil école budget über traffic census forest 測量 harbour permit rainfall".split(" ");
const texts: string[][] = WORDS.map(() => []);
const words = (seed: number, count: number) =>
  (texts[seed % WORDS.length]![count] ??= Array.from(
    { length: count },
    (_, index) => WORDS[(seed + index * 5) % WORDS.length],
  ).join(" "));

/** Joins what `each` gives for every number into pieces worth a write. */
function* repeat(count: number, each: (index: number) => string) {
  for (let start = 0; start < count; start += 50)
    yield Array.from({ length: Math.min(50, count - start) }, (_, index) => each(start + index)).join("");
}

const PREFIXES: Record<string, string> = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  dcat: "http://www.w3.org/ns/dcat#",
  dct: "http://purl.org/dc/terms/",
  foaf: "http://xmlns.com/foaf/0.1/",
};
const HOME = "https://data.example.org";
const inFull = (name: string) => name.replace(/^(\w+):/, (_, prefix) => PREFIXES[prefix]!);

type Triple = [subject: string, predicate: string, object: { text: string } | string];

/** Each dataset links to its catalog and describes its publisher anew, as real dumps do. */
function triplesOf(index: number): Triple[] {
  const [dataset, publisher] = [`${HOME}/dataset/${index}`, `${HOME}/publisher/${index % 7}`];
  return [
    [dataset, "rdf:type", inFull("dcat:Dataset")],
    [dataset, "dct:title", { text: `${words(index, 5)} ${index}` }],
    [dataset, "dct:identifier", { text: `d${index}` }],
    [dataset, "dct:description", { text: words(index, 120) }],
    [dataset, "dct:modified", { text: "2024-03-01" }],
    [dataset, "dct:isPartOf", HOME],
    [dataset, "dct:publisher", publisher],
    [HOME, "dcat:dataset", dataset],
    [HOME, "rdf:type", inFull("dcat:Catalog")],
    [publisher, "foaf:name", { text: `Office ${index % 7}` }],
    ...[0, 1, 2].map((each): Triple => [dataset, "dcat:keyword", { text: words(index + each, 1) }]),
    ...[`${dataset}/file`, `_:file${index}`].flatMap((file, each): Triple[] => [
      [dataset, "dcat:distribution", file],
      [file, "dct:title", { text: words(index + each, 4) }],
      [file, "dct:format", { text: "PDF" }],
      [file, "dcat:downloadURL", `https://files.example.org/${index}/${each}.pdf`],
    ]),
  ];
}

const turtleTerm = (term: Triple[2]) =>
  typeof term !== "string" ? `"${term.text}"` : term.startsWith("_:") ? term : `<${term}>`;
const xmlNode = (attribute: string, node: string) =>
  node.startsWith("_:") ? `rdf:nodeID="${node.slice(2)}"` : `rdf:${attribute}="${node}"`;
const declared = (declare: (prefix: string, iri: string) => string) =>
  Object.entries(PREFIXES)
    .map(([prefix, iri]) => declare(prefix, iri))
    .join("");

const SYNTAXES = {
  "N-Triples": ["", ([s, p, o]: Triple) => `${turtleTerm(s)} <${inFull(p)}> ${turtleTerm(o)} .\n`, ""],
  Turtle: [
    declared((prefix, iri) => `@prefix ${prefix}: <${iri}> .\n`),
    ([s, p, o]: Triple) => `${turtleTerm(s)} ${p} ${turtleTerm(o)} .\n`,
    "",
  ],
  "RDF/XML": [
    `<rdf:RDF${declared((prefix, iri) => ` xmlns:${prefix}="${iri}"`)}>\n`,
    ([s, p, o]: Triple) =>
      `<rdf:Description ${xmlNode("about", s)}>${typeof o === "string" ? `<${p} ${xmlNode("resource", o)}/>` : `<${p}>${o.text}</${p}>`}</rdf:Description>\n`,
    "</rdf:RDF>",
  ],
  "JSON-LD": [
    '{"@graph":[\n',
    ([s, p, o]: Triple) =>
      `${JSON.stringify({ "@id": s, [p]: typeof o === "string" ? { "@id": o } : o.text })},\n`,
    `{}],"@context":${JSON.stringify(PREFIXES)}}`,
  ],
} as const;
export type RdfSyntax = keyof typeof SYNTAXES;
export const RDF_SYNTAXES = Object.keys(SYNTAXES) as RdfSyntax[];

/** When `scattered`, each dataset's statements lie all over the document. */
export function* rdfDump(syntax: RdfSyntax, count: number, scattered = false) {
  const [start, write, end] = SYNTAXES[syntax];
  yield start;
  if (!scattered) yield* repeat(count, (index) => triplesOf(index).map(write).join(""));
  else {
    for (let nth = triplesOf(0).length - 1; nth >= 0; nth--)
      yield* repeat(count, (index) => write(triplesOf((index * 7919 + nth) % count)[nth]!));
  }
  yield end;
}

const XLINK = 'xmlns:xlink="http://www.w3.org/1999/xlink"';

function layer(index: number) {
  const boxes = [25832, 25833, 3857, 4258, 4326].map(
    (code) => `<BoundingBox CRS="EPSG:${code}" minx="5.8663" miny="47.2701" maxx="15.0419" maxy="55.0581"/>`,
  );
  const own = `  <Layer queryable="1"><Name>ws:layer_${index}</Name><Title>${words(index, 4)} R&D</Title>
    <Abstract><![CDATA[<p>${words(index, 30)} & more</p>]]></Abstract>${boxes.join("")}
    <Style><Name>plain</Name><LegendURL><OnlineResource xlink:href="${HOME}/legend?layer=${index}&amp;size=20"/></LegendURL></Style></Layer>\n`;
  // Every tenth lies in a named group, which is described only after it.
  return index % 10
    ? own
    : `<Layer><!-- <group> --><Name>group_${index}</Name><Style xlink:href="s"/>\n${own}<Title>Group</Title></Layer>\n`;
}

/** A WMS has a tenth more datasets than `count`: its groups. */
export function* capabilities(service: string, count: number) {
  if (service === "WMS") {
    yield `<WMS_Capabilities xmlns="http://www.opengis.net/wms" ${XLINK}><Service><Title>Maps</Title></Service><Capability><Layer><Title>All</Title>\n`;
    yield* repeat(count, layer);
    yield "<Attribution><Title>Survey</Title></Attribution></Layer></Capability></WMS_Capabilities>";
  } else {
    const [root, list, item, name] =
      service === "WFS"
        ? ["WFS_Capabilities", "FeatureTypeList", "FeatureType", "Name"]
        : ["Capabilities", "Contents", "CoverageSummary", "Identifier"];
    yield `<${root}><${list}>`;
    yield* repeat(
      count,
      (index) =>
        `<${item}><${name}>ws:layer_${index}</${name}><Abstract>${words(index, 150)}</Abstract></${item}>\n`,
    );
    yield `</${list}></${root}>`;
  }
}

/** Dataflows, then their themes, then a code list with `codes` codes. */
export function* sdmxStructures(count: number, codes = 0) {
  yield '<m:Structure xmlns:m="urn:m" xmlns:s="urn:s" xmlns:c="urn:c"><m:Header/><m:Structures><s:Dataflows>';
  yield* repeat(
    count,
    (index) =>
      `<s:Dataflow agencyID="A" id="F${index}" version="1.0"><c:Name xml:lang="en">${words(index, 6)}</c:Name><c:Description xml:lang="en">${words(index, 200)}</c:Description></s:Dataflow>\n`,
  );
  yield '</s:Dataflows><s:CategorySchemes><s:CategoryScheme agencyID="A" id="T"><s:Category id="E"><c:Name>Economy</c:Name></s:Category></s:CategoryScheme></s:CategorySchemes><s:Categorisations>';
  yield* repeat(
    count,
    (index) =>
      `<s:Categorisation id="C${index}"><s:Source><Ref agencyID="A" id="F${index}"/></s:Source><s:Target><Ref agencyID="A" id="E" maintainableParentID="T"/></s:Target></s:Categorisation>\n`,
  );
  yield '</s:Categorisations><s:Codelists><s:Codelist id="L">';
  yield* repeat(codes, (index) => `<s:Code id="${index}"/>`);
  yield "</s:Codelist></s:Codelists></m:Structures></m:Structure>";
}
