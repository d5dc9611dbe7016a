import type { DistributionDraft, TermsDraft } from "../../model/dataset/dataset";
import type { Statements, Value } from "../../model/dataset/statements";
import { RESOURCE_STATEMENTS, type StatementField } from "../../vocabulary/ckan-fields";
import { isUrl, languageOf } from "../../vocabulary/code-lists";
import { findDistributionStatus } from "../../vocabulary/distribution-statuses";
import { iri } from "../../vocabulary/namespaces";
import { fileTypeOf, termsOfAccess, termsOfUse } from "../shared/dcat-terms";
import { asDuration, asPositive } from "../shared/dcat-values";
import { isObject, requireBlank } from "../shared/loose-json";
import type { Package } from "./action-api";
import { itemsOf, textOf, textsOf } from "./fields";

/** CKAN has one `url` for files, pages and services alike. The format tells them apart. */
const PAGE_OR_SERVICE =
  /^(?:html?|text\/html|web ?(?:page|site).*|link|url|api|(?:ogc:)?(?:w[cfm]s|wmts|csw)|sparql|esri rest|arcgis.*)$/i;

export function distributionOf(resource: Package, languages: string[]): DistributionDraft {
  const { format, mediaType } = fileTypeOf(
    textOf(resource.format),
    textOf(resource.mimetype || resource.media_type),
  );
  const url = textOf(resource.url) ?? requireBlank(resource.url, "url", "address");
  let downloadUrl = textOf(resource.download_url);
  let accessUrl = textOf(resource.access_url);
  if (url !== downloadUrl && url !== accessUrl) {
    const isPage = resource.resource_type === "api" || PAGE_OR_SERVICE.test(format ?? mediaType ?? "");
    if (isPage && resource.url_type !== "upload") accessUrl ??= url;
    else downloadUrl ??= url;
  }
  const { license, rights, accessRights } = termsOf(resource);

  return {
    id: textOf(resource.id),
    title: textOf(resource.name || resource.title || resource.name_translated, languages),
    description: textOf(resource.description || resource.description_translated, languages),
    downloadUrl,
    accessUrl,
    format,
    mediaType,
    byteSize: Number(resource.size || resource.byte_size),
    modified: textOf(resource.modified || resource.last_modified),
    describedBy: textOf(resource.describedBy),
    describedByType: textOf(resource.describedByType),
    license,
    rights,
    accessRights,
    issued: textOf(resource.issued || resource.created),
    languages: resource.language ? textsOf(resource.language).map(languageOf) : undefined,
    status: resource.status ? statusOf(textOf(resource.status)) : undefined,
    checksum: checksumOf(resource),
    service: serviceOf(resource, languages),
    statements: statementsOf(resource),
  };
}

const statusOf = (text: string | undefined): string | undefined =>
  findDistributionStatus(text)?.label ?? text;

/** Extensions also keep other things in `hash`, such as JSON. */
const DIGEST = /^"?(?:([a-z][\w-]*):)?([\da-f]{8,})"?$/i;

function checksumOf({ hash, hash_algorithm }: Package): DistributionDraft["checksum"] {
  if (!hash || typeof hash !== "string") return undefined;
  const [, prefix, digest] = DIGEST.exec(hash) ?? [];
  const algorithm = textOf(hash_algorithm) ?? prefix;
  return { algorithm, value: digest ?? (algorithm && hash) };
}

function serviceOf(resource: Package, languages: string[]): DistributionDraft["service"] {
  const service = resource.access_services ? itemsOf(resource.access_services).find(isObject) : undefined;
  if (!service) return undefined;
  return {
    uri: textOf(service.uri),
    title: textOf(service.title, languages),
    type: textOf(service.type),
    endpointUrl: textsOf(service.endpoint_url)[0],
    endpointDescription: textsOf(service.endpoint_description)[0],
  };
}

function statementsOf(resource: Package): Statements | undefined {
  let statements: Statements | undefined;
  for (const known of RESOURCE_STATEMENTS) {
    const given = resource[known.field];
    if (given) (statements ??= {})[known.predicate] = textsOf(given).map((text) => valueOf(text, known));
  }
  return statements;
}

function valueOf(text: string, { datatype }: StatementField): Value {
  if (!datatype) return isUrl(text) ? { "@id": text } : { [iri("rdfs:label")]: [{ "@value": text }] };
  const fits = datatype === iri("xsd:duration") ? asDuration(text) : asPositive(text);
  return { "@value": text, "@type": fits ? datatype : undefined };
}

/** DCAT-AP portals license each resource. */
function termsOf(resource: Package): TermsDraft {
  const { license, rights } = termsOfUse(
    textOf(resource.license || resource.license_url || resource.license_id),
  );
  const { accessRights, conditions } = termsOfAccess(textsOf(resource.access_rights));
  // Some repeat the licence's address as the rights.
  const stated = textsOf(resource.rights).filter((text) => text !== license?.url);
  return { license, rights: [...conditions, ...stated, rights ?? ""].join("\n"), accessRights };
}
