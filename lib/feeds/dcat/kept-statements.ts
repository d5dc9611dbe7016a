import * as kept from "@/lib/model/dataset/statements";
import { DATA_SERVICE, iri, nameOf, NAMESPACES, RDF_TYPE } from "@/lib/vocabulary/namespaces";
import { DEMANDS, mend } from "./mend";
import { link, type Node, type Term, type Value } from "./nodes";

/** These would page the feed, add a record to it, or be RDF/XML's own syntax. */
const NOT_A_SOURCES_TO_SAY = new RegExp(
  `^(?:${NAMESPACES.hydra}|http://www\\.w3\\.org/(?:2000/xmlns/|XML/)|${NAMESPACES.rdf}(?!(?:type|value|first|rest|_\\d+)$))`,
);
const RECORDS = (["dcat:Catalog", "dcat:CatalogRecord", "dcat:Dataset", "dcat:DatasetSeries"] as const).map(
  iri,
);
const LONGEST_PREDICATE = 500;

/** Writes what a source said in place of what the fields say under the same property, since it says more. */
export function withStatements(node: Node, statements: kept.Statements | undefined): Node {
  if (!statements) return node;
  const merged = { ...node };
  const mended: Node = {};
  for (const [predicate, values] of kept.predicatesOf(statements)) {
    if (predicate.length > LONGEST_PREDICATE || NOT_A_SOURCES_TO_SAY.test(predicate)) continue;
    const term = termOf(predicate);
    const written = values.flatMap((value) =>
      predicate === RDF_TYPE ? typeOf(value) : valueOf(value, term),
    );
    merged[term] = undefined;
    for (const [under, value] of mend(term, written)) mended[under] = [mended[under] ?? [], value].flat();
  }
  return { ...merged, ...mended };
}

/** An IRI whose scheme is one of our prefixes would be read as a short name. */
function termOf(full: string): Term {
  const scheme = full.slice(0, full.indexOf(":"));
  const safe = Object.hasOwn(NAMESPACES, scheme) ? `urn:${full}` : full;
  return nameOf(full) ?? (link(safe)["@id"] as Term);
}

function typeOf(type: kept.Value): Value[] {
  const id = kept.isLiteral(type) ? undefined : type["@id"];
  const isAllowed = id && id !== DATA_SERVICE && !RECORDS.includes(id) && !NOT_A_SOURCES_TO_SAY.test(id);
  return isAllowed ? [link(id)] : [];
}

function valueOf(value: kept.Value, predicate: Term): Value {
  if (kept.isLiteral(value)) {
    const { "@value": text, "@language": language, "@type": type } = value;
    if (language) return { "@value": text, "@language": language };
    return type ? { "@value": text, "@type": termOf(type) } : text;
  }
  const { "@id": id, "@type": types = [] } = value;
  if (kept.predicatesOf(value).length === 0) return link(id) ?? {};

  const isMet = (type: string): boolean => {
    const demand = DEMANDS.get(type);
    return !demand || iri(demand) in value;
  };
  const statements = { ...value, [RDF_TYPE]: types.filter(isMet).map((type) => ({ "@id": type })) };
  // Under its IRI, a service would be one more record for whoever harvests this feed.
  if (predicate === "dcat:accessService")
    return withStatements({ "@type": "dcat:DataService", "owl:sameAs": link(id) }, statements);
  return withStatements({ ...link(id) }, statements);
}
