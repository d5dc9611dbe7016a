import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DataFactory, Parser, Store } from "n3";
import Validator from "rdf-validate-shacl";
import { HVD_REGULATION } from "@/lib/vocabulary/high-value";
import { iri, nameOf } from "@/lib/vocabulary/namespaces";
import { EU_AUTHORITY } from "@/lib/vocabulary/terms";

const { namedNode } = DataFactory;

/** The shapes expect the EU's code lists to be loaded. This says of each code only which list its IRI is on. */
function withCodeLists(page: Store): Store {
  const data = new Store(page.getQuads(null, null, null, null));
  for (const { value } of page.getObjects(null, null, null)) {
    if (!value.startsWith(`${EU_AUTHORITY}/`)) continue;
    const list = namedNode(value.slice(0, value.lastIndexOf("/")));
    data.addQuad(namedNode(value), namedNode(iri("skos:inScheme")), list);
    data.addQuad(list, namedNode(iri("rdf:type")), namedNode(iri("skos:ConceptScheme")));
    data.addQuad(list, namedNode(iri("dct:title")), DataFactory.literal(list.value));
  }
  return data;
}

/** Tells the violations of our making from the mandatory values that no one but a source could give. */
export async function violationsOf(
  pages: Store[],
  folder: string,
): Promise<{ ours: string[]; sources: string[] }> {
  const found = { ours: [] as string[], sources: [] as string[] };
  for (const file of ["dcat-ap-3.0.1.ttl", "dcat-ap-3.0.1-vocabularies.ttl", "dcat-ap-hvd-3.0.0.ttl"]) {
    const shapes = new Store(new Parser().parse(readFileSync(join(folder, file), "utf8")));
    shapes.removeQuads(shapes.getQuads(null, iri("owl:imports"), null, null));
    const isHighValue = file.includes("hvd");

    for (const page of pages) {
      const { results } = await new Validator(shapes).validate(withCodeLists(page));
      for (const { focusNode, path, severity, sourceConstraintComponent, value } of results) {
        const property = nameOf(path?.value ?? "") ?? path?.value;
        const rule = sourceConstraintComponent?.value.replace(/.*#|ConstraintComponent/g, "");
        if (!severity?.value.endsWith("Violation")) continue;
        // This shape asks for https://spdx.org, though SPDX's IRIs, and the shape's own class, have http.
        if (property === "spdx:algorithm" && file.includes("vocabularies")) continue;
        const isCovered = page.countQuads(
          focusNode,
          iri("dcatap:applicableLegislation"),
          HVD_REGULATION,
          null,
        );
        if (isHighValue && !isCovered && property?.startsWith("vcard:") === false) continue;
        const whose = isHighValue && rule === "MinCount" ? "sources" : "ours";
        found[whose].push(
          `${file}: ${property} ${rule}${value?.termType === "BlankNode" ? "" : ` ${value?.value ?? ""}`}`,
        );
      }
    }
  }
  return found;
}
