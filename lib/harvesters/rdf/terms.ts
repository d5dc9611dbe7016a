import { findAccessCode } from "../../vocabulary/access-rights";
import type { TermsDraft } from "../../model/dataset/dataset";
import { isLiteral, type Value } from "../../model/dataset/statements";
import { authorityCode, isUrl } from "../../vocabulary/code-lists";
import { PROPERTIES } from "../../vocabulary/dcat-properties";
import type { Name } from "../../vocabulary/namespaces";
import { termsOfAccess, termsOfUse } from "../shared/dcat-terms";
import { both, type Fits, only, single } from "./rest";
import { labelOf, labelsOf, plainOf, plainsOf, uriOf, valuesOf } from "./values";

/** A code's label may be in any language, so there the IRI says more. */
function wordsOf(values: Value[], languages: string[]): string[] {
  return labelsOf(
    values.map((value) => (findAccessCode(uriOf(value)) ? { "@id": uriOf(value) } : value)),
    languages,
  );
}

/** Of a dataset or a distribution. */
export function termsOf(holder: Value, languages: string[]): TermsDraft {
  const { license, rights } = licenceOf(valuesOf(holder, ...PROPERTIES.license)[0], languages);
  const { accessRights, conditions } = termsOfAccess(
    wordsOf(valuesOf(holder, "dct:accessRights"), languages),
  );
  return {
    license,
    rights: [...conditions, ...wordsOf(valuesOf(holder, ...PROPERTIES.rights), languages), rights ?? ""]
      .map(authorityCode)
      .join("\n"),
    accessRights,
  };
}

function licenceOf(licence: Value | undefined, languages: string[]): TermsDraft {
  if (!licence || isLiteral(licence)) return termsOfUse(plainOf(licence));
  const url = plainOf(licence) ?? plainsOf(licence, "owl:sameAs", "dct:source", "foaf:page")[0];
  const id = plainsOf(licence, "dct:identifier")[0] ?? (url && authorityCode(url));
  return { license: { id: id && !isUrl(id) ? id : undefined, title: labelOf(licence, languages), url } };
}

export const FITTING_TERMS: Partial<Record<Name, Fits>> = {
  "dct:license": both(single, only("dct:identifier", "dct:title", "owl:sameAs")),
  "dct:rights": (values) => single(values) && !uriOf(values[0]) && only("rdfs:label")(values),
  "dct:accessRights": (values) => termsOfAccess(wordsOf(values, [])).accessRights !== undefined,
};
