import { iri, NAMESPACES } from "@/lib/harvesters/rdf/vocabulary";
import { element, XML_DECLARATION, xmlText } from "../xml";
import { isLiteral, type Node, statementsOf, type Value } from "./nodes";

export interface RdfSyntax {
  mediaType: string;
  write(nodes: Node[]): string;
}

const WRITTEN = "adms dcat dct foaf gsp hydra locn owl rdf rdfs skos vcard xsd".split(" ");
const PREFIXES = Object.entries(NAMESPACES).filter(([prefix]) => WRITTEN.includes(prefix));

export const SYNTAXES = {
  ttl: {
    mediaType: "text/turtle",
    write(nodes) {
      const prefixes = PREFIXES.map(([prefix, namespace]) => `@prefix ${prefix}: <${namespace}> .\n`).join(
        "",
      );
      const pending = [...nodes];
      let text = prefixes;
      // Turtle cannot nest a node that has an IRI, so those join the list as they are met.
      for (const node of pending)
        text += `\n<${node["@id"]}> ${turtleStatements(node, pending, " ;\n  ")} .\n`;
      return text;
    },
  },
  rdf: {
    mediaType: "application/rdf+xml",
    write(nodes) {
      const namespaces = Object.fromEntries(
        PREFIXES.map(([prefix, namespace]) => [`xmlns:${prefix}`, namespace]),
      );
      return `${XML_DECLARATION}${element("rdf:RDF", `\n${nodes.map(xmlNode).join("\n")}\n`, namespaces)}\n`;
    },
  },
  jsonld: {
    mediaType: "application/ld+json",
    write: (nodes) => `${JSON.stringify({ "@context": Object.fromEntries(PREFIXES), "@graph": nodes })}\n`,
  },
} satisfies Record<string, RdfSyntax>;

export type Extension = keyof typeof SYNTAXES;

const isBareLink = (node: Node): boolean => node["@id"] !== undefined && node["@type"] === undefined;

function turtleStatements(node: Node, pending: Node[], separator: string): string {
  const statements = statementsOf(node).map(
    ([predicate, value]) => `${predicate} ${turtleValue(value, pending)}`,
  );
  return (node["@type"] ? [`a ${node["@type"]}`, ...statements] : statements).join(separator);
}

// JSON's string escapes are all valid in Turtle.
function turtleValue(value: Value, pending: Node[]): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (isLiteral(value)) {
    const suffix = value["@language"]
      ? `@${value["@language"]}`
      : value["@type"]
        ? `^^${value["@type"]}`
        : "";
    return JSON.stringify(value["@value"]) + suffix;
  }
  if (!value["@id"]) return `[ ${turtleStatements(value, pending, " ; ")} ]`;
  if (!isBareLink(value)) pending.push(value);
  return `<${value["@id"]}>`;
}

function xmlNode(node: Node): string {
  const properties = statementsOf(node).map(([predicate, value]) => {
    if (typeof value === "string") return element(predicate, xmlText(value));
    if (isLiteral(value)) {
      const { "@language": language, "@type": type } = value;
      return element(predicate, xmlText(value["@value"]), {
        "xml:lang": language,
        "rdf:datatype": type && iri(type),
      });
    }
    return isBareLink(value)
      ? element(predicate, "", { "rdf:resource": value["@id"] })
      : element(predicate, xmlNode(value));
  });
  return element(node["@type"] ?? "rdf:Description", properties.join("\n"), { "rdf:about": node["@id"] });
}
