import type * as RDF from "@rdfjs/types";
import { message } from "@/lib/messages/message";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { RecordError } from "@/lib/model/errors";
import { DATA_SERVICE, DCAT_DATASETS, iri } from "@/lib/vocabulary/namespaces";
import type { XmlElement } from "@/lib/xml/element";
import { addQuad, Graph } from "../rdf/graph";
import { syntaxError } from "../rdf/refusals";
import { descriptionToDataset } from "../rdf/to-dataset";
import { StrictRdfXmlParser } from "../rdf/xml-parser";

/** Mapping is synchronous, and so is the parser beneath its stream. */
class RecordParser extends StrictRdfXmlParser {
  readonly graph = new Graph();

  override push(quad: RDF.Quad): boolean {
    addQuad(this.graph, quad);
    return true;
  }

  parse(xml: string): Graph {
    let fault: unknown;
    this.on("error", (error) => (fault ??= error));
    this._transform(xml, "utf8", (error) => (fault ??= error));
    if (fault) throw syntaxError("RDF/XML", fault);
    return this.graph;
  }
}

/** Undefined for RDF that describes no dataset or service, as a library's does. */
export function dcatToDataset(rdf: XmlElement, base: string): DatasetDraft | undefined {
  const graph = new RecordParser(base).parse(rdf.toXml());
  // A record may name its series or its service too, but the one that has a title is what it is about.
  const nodes = [...graph.ofType(DCAT_DATASETS), ...graph.ofType([DATA_SERVICE])];
  const series = new Set(graph.allObjects(iri("dcat:inSeries")));
  const node =
    nodes.find((one) => !series.has(one) && graph.objects(one, iri("dct:title")).length) ?? nodes[0];
  if (!node) return undefined;
  const description = graph.describe(node);
  if (!description) throw new RecordError(message("harvesters.rdf.tooLarge"));
  return descriptionToDataset(description);
}
