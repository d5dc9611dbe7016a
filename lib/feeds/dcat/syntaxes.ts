import { type BlankTriple, DataFactory, Writer } from "n3";
import { iri, NAMESPACES } from "@/lib/vocabulary/namespaces";
import { element, XML_DECLARATION, xmlText } from "../xml";
import { isBareLink, isLiteral, type Node, statementsOf, type Term, type Value } from "./nodes";

export interface RdfSyntax {
  mediaType: string;
  write(nodes: Node[]): string;
}

const XML_NAMESPACES = Object.fromEntries(
  Object.entries(NAMESPACES).map(([prefix, namespace]) => [`xmlns:${prefix}`, namespace]),
);

export const SYNTAXES = {
  ttl: {
    mediaType: "text/turtle",
    write: turtle,
  },
  rdf: {
    mediaType: "application/rdf+xml",
    write: (nodes) => `${XML_DECLARATION}${rdfElement(nodes)}\n`,
  },
  jsonld: {
    mediaType: "application/ld+json",
    write: (nodes) => `${JSON.stringify({ "@context": NAMESPACES, "@graph": nodes })}\n`,
  },
} satisfies Record<string, RdfSyntax>;

export type Extension = keyof typeof SYNTAXES;

function expand(term: Term): string {
  const cut = term.indexOf(":");
  const prefix = term.slice(0, cut);
  return isPrefix(prefix) ? NAMESPACES[prefix] + term.slice(cut + 1) : term;
}

const isPrefix = (text: string): text is keyof typeof NAMESPACES => Object.hasOwn(NAMESPACES, text);

function turtle(nodes: Node[]): string {
  const { literal, namedNode } = DataFactory;
  const writer = new Writer({ prefixes: NAMESPACES });
  // Turtle cannot nest a node that has an IRI, so those join the list as they are met.
  const pending = [...nodes];

  function propertiesOf(node: Node): BlankTriple[] {
    const statements = statementsOf(node);
    if (node["@type"]) statements.unshift(["rdf:type", { "@id": iri(node["@type"]) }]);
    return statements.map(([name, value]) => ({ predicate: namedNode(expand(name)), object: termOf(value) }));
  }

  function termOf(value: Value): BlankTriple["object"] {
    if (typeof value === "string") return literal(value);
    if (isLiteral(value)) {
      const { "@language": language, "@type": type } = value;
      return literal(value["@value"], language ?? (type && namedNode(expand(type))));
    }
    if (!value["@id"]) return writer.blank(propertiesOf(value));
    if (!isBareLink(value)) pending.push(value);
    return namedNode(value["@id"]);
  }

  for (const node of pending) {
    const subject = namedNode(node["@id"] ?? "");
    for (const { predicate, object } of propertiesOf(node)) writer.addQuad(subject, predicate, object);
  }
  let text = "";
  writer.end((_error, written: string) => (text = written));
  return text;
}

export function rdfElement(nodes: Node[]): string {
  return element("rdf:RDF", `\n${nodes.map(xmlNode).join("\n")}\n`, XML_NAMESPACES);
}

function xmlNode(node: Node): string {
  const properties = statementsOf(node).map(([predicate, value]) => xmlProperty(predicate, value));
  return element(node["@type"] ?? "rdf:Description", properties.join("\n"), { "rdf:about": node["@id"] });
}

const LOCAL_NAME = /(?<=[^\w.-][\d.-]*)[a-z_][\w.-]*$/i;

function xmlProperty(predicate: Term, value: Value): string {
  let [name, declared]: [string, string?] = [predicate];
  if (!isPrefix(predicate.slice(0, predicate.indexOf(":")))) {
    const local = LOCAL_NAME.exec(predicate);
    // RDF/XML has no way to write a predicate that does not end in an XML name.
    if (!local) return "";
    [name, declared] = [`other:${local[0]}`, predicate.slice(0, local.index)];
  }
  const write = (content: string, attributes?: Record<string, string | undefined>): string =>
    element(name, content, { "xmlns:other": declared, ...attributes });

  if (typeof value === "string") return write(xmlText(value));
  if (isLiteral(value)) {
    const { "@language": language, "@type": type } = value;
    return write(xmlText(value["@value"]), { "xml:lang": language, "rdf:datatype": type && expand(type) });
  }
  return isBareLink(value) ? write("", { "rdf:resource": value["@id"] }) : write(xmlNode(value));
}
