import { type Message, message } from "../../messages/message";
import type { DatasetDraft, TermsDraft } from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import { findAccessRights } from "../../vocabulary/access-rights";
import { frequencyOf } from "../../vocabulary/code-lists";
import type { Skip, Source } from "../harvester";
import { datedPeriod, mailboxOf, termsOfUse } from "../shared/dcat-terms";
import { boxOf } from "../shared/geometry";
import { asList, asObject, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { CustomFields } from "./custom-fields";
import { DATA_TYPES, domainsOf, type SocrataOptions } from "./discovery";
import { downloadsOf, linksOf } from "./distributions";

/** It stands in Socrata's list of licences, and is none. */
const SEE_TERMS = /^See Terms of Use$/i;

/** `domain` is where an asset lives, which on a shared host is not where it was listed. */
export function portalOf(url: string, domain = domainsOf(url)?.split(",")[0]): string {
  const { origin, hostname } = new URL(url);
  return !domain || domain === hostname ? origin : `https://${domain}`;
}

export function toDataset(
  asset: JsonObject,
  { url, options }: Source<SocrataOptions>,
  id: string,
): DatasetDraft | Skip {
  const resource = asObject(asset.resource);
  const skip = reasonToSkip(resource, options);
  if (skip) return { skip };

  const [metadata, classification] = [asObject(asset.metadata), asObject(asset.classification)];
  const portal = portalOf(url, asText(metadata.domain));
  const custom = new CustomFields(classification.domain_metadata);
  const { license, rights } = termsOf(asText(metadata.license), custom);
  const area = custom.text(/^(?:geographic|spatial)-coverage$/);
  const bbox = boxOf(area);

  return {
    title: asText(resource.name),
    description: asText(resource.description),
    // `tags` and `categories` are Socrata's guesses. These are the publisher's.
    keywords: asTexts(classification.domain_tags),
    themes: [asText(classification.domain_category), custom.text(/^theme$/)],
    publisher: { name: custom.text(/^publisher$/) ?? asText(resource.attribution) },
    contacts: [
      {
        name: custom.text(/^contact-name$/) ?? asText(asObject(asset.owner).display_name),
        email: mailboxOf(custom.text(/^contact-email$/) ?? asText(resource.contact_email)),
      },
    ],
    license,
    rights,
    accessRights: custom.read(/^public-access-level$/, findAccessRights),
    created: asText(resource.createdAt),
    issued: custom.read(/^issued$/, readDate) ?? asText(resource.publication_date),
    modified: asText(resource.updatedAt),
    updateFrequency: frequencyOf(custom.text(/^(?:(?:update|publishing|posting)-)?frequency$/)),
    languages: custom.text(/^language$/)?.split(","),
    spatial: bbox ? { bbox } : { place: area },
    temporal: custom.read(/^temporal-(?:applicability|coverage)$/, datedPeriod),
    identifiers: [id, `${portal}/d/${id}`],
    slug: id,
    landingPage: asText(asset.link) ?? `${portal}/d/${id}`,
    distributions: [...downloadsOf(resource, portal, id), ...linksOf(metadata)],
    relations: [
      ...asTexts(resource.parent_fxf).map((target) => ({ type: "isDerivedFrom", target })),
      {
        type: "isDerivedFrom",
        target: asText(resource.attribution_link),
        title: asText(resource.attribution),
      },
    ],
    thumbnails: [{ url: asText(asset.preview_image_url) }],
    extras: {
      ...custom.rest(),
      attribution: asText(resource.attribution),
      // The index keeps them in no fixed order.
      columns: asTexts(resource.columns_name).sort().join(", "),
      columnDescriptions: asList(resource.columns_description)
        .flatMap((words, index) =>
          asText(words) ? `${asText(asList(resource.columns_name)[index])}: ${asText(words)}` : [],
        )
        .sort()
        .join("\n"),
    },
    given: {
      description: resource.description,
      keywords: classification.domain_tags,
      license: metadata.license,
    },
  };
}

function termsOf(chosen: string | undefined, custom: CustomFields): TermsDraft {
  const isLicence = chosen !== undefined && !SEE_TERMS.test(chosen);
  const { license, rights } = termsOfUse(isLicence ? chosen : custom.text(/^licen[cs]e$/));
  return {
    license,
    rights: asTexts([isLicence ? undefined : chosen, rights, custom.text(/^rights$/)]).join("\n"),
  };
}

function reasonToSkip(resource: JsonObject, { views }: SocrataOptions): Message | undefined {
  if (resource.hide_from_data_json === true) return message("harvesters.socrata.hidden");
  const type = asText(resource.type) ?? "dataset";
  const isView = type === "filter" || (type === "map" && asTexts(resource.parent_fxf).length > 0);
  if (!isView)
    return DATA_TYPES.includes(type) ? undefined : message("harvesters.socrata.otherType", { type });
  if (!views) return message("harvesters.socrata.view");
  return resource.provenance === "community" ? message("harvesters.socrata.communityView") : undefined;
}
