import { type Message, message } from "../../messages/message";
import type { DatasetDraft, DistributionDraft } from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import { findAccessRights } from "../../vocabulary/access-rights";
import { frequencyOf } from "../../vocabulary/code-lists";
import { findFileType } from "../../vocabulary/file-types";
import type { Skip, Source } from "../harvester";
import { mailboxOf, periodOf, termsOfUse } from "../shared/dcat-terms";
import { boxOf } from "../shared/geometry";
import { asObject, asObjects, asText, asTexts, type JsonObject, requireObjects } from "../shared/loose-json";
import { readLinks } from "../shared/xml/links";
import { DATA_TYPES, domainsOf, type SocrataOptions } from "./discovery";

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
  const licence = asText(metadata.license);
  const { license, rights } = termsOfUse(
    custom.text(/^licen[cs]e$/) ?? (SEE_TERMS.test(licence ?? "") ? undefined : licence),
  );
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
    rights: asTexts([
      SEE_TERMS.test(licence ?? "") ? licence : undefined,
      rights,
      custom.text(/^rights$/),
    ]).join("\n"),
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
    },
    given: {
      description: resource.description,
      keywords: classification.domain_tags,
      license: metadata.license,
    },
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

function datedPeriod(text: string): DatasetDraft["temporal"] {
  const period = periodOf(text);
  return readDate(period?.start) && (!period?.end || readDate(period.end)) ? period : undefined;
}

/** A portal's own fields, each named "Fieldset_Field-Name". Those that the mapping does not take are the `rest`. */
class CustomFields {
  readonly #fields: { key: string; name: string; value: string }[];

  constructor(pairs: unknown) {
    this.#fields = asObjects(pairs).map((pair) => {
      const key = asText(pair.key) ?? "";
      return { key, name: key.slice(key.indexOf("_") + 1).toLowerCase(), value: asText(pair.value) ?? "" };
    });
  }

  /** Takes the first field of that name, if `read` makes something of it. */
  read<Value>(name: RegExp, read: (text: string) => Value | undefined): Value | undefined {
    const field = this.#fields.find((each) => each.value && name.test(each.name));
    const value = field && read(field.value);
    if (field && value !== undefined) this.#fields.splice(this.#fields.indexOf(field), 1);
    return value;
  }

  text(name: RegExp): string | undefined {
    return this.read(name, String);
  }

  rest(): Record<string, string> {
    return Object.fromEntries(this.#fields.map(({ key, value }) => [key, value]));
  }
}

/** The listing names no files, but each kind of asset has them at addresses of one pattern. */
function downloadsOf(resource: JsonObject, portal: string, id: string): DistributionDraft[] {
  const file = (format: string, path: string): DistributionDraft => {
    const { label = format, mediaType = "application/zip" } = findFileType(format) ?? {};
    const modified = asText(resource.data_updated_at);
    return { id: format, title: label, downloadUrl: portal + path, format: label, mediaType, modified };
  };
  switch (resource.type ?? "dataset") {
    case "href":
      return [];
    case "file": {
      const mediaType = asText(resource.blob_mime_type)?.replace(/\s*;.*/, "") ?? "application/octet-stream";
      const downloadUrl = `${portal}/download/${id}/${encodeURIComponent(mediaType)}`;
      return [{ id: "file", downloadUrl, format: findFileType(mediaType)?.label, mediaType }];
    }
    case "map":
      if (resource.lens_view_type !== "geo") return [{ id: "map", accessUrl: `${portal}/d/${id}` }];
      return ["GeoJSON", "Shapefile", "KML"].map((format) =>
        file(format, `/api/geospatial/${id}?method=export&format=${format}`),
      );
    default: {
      const accessUrl = `${portal}/resource/${id}.json`;
      const service = { title: "SODA API", endpointUrl: accessUrl };
      return [
        ...["csv", "json", "xml"].map((format) =>
          file(format, `/api/views/${id}/rows.${format}?accessType=DOWNLOAD`),
        ),
        { id: "soda", title: "SODA API", accessUrl, format: "API", service },
      ];
    }
  }
}

/** Each access point has its addresses by format. The first one is also given apart, without its title. */
function linksOf({ access_points, additional_access_points }: JsonObject): DistributionDraft[] {
  const points = [
    ...requireObjects(additional_access_points, "additional_access_points"),
    { urls: access_points },
  ];
  const links = points.flatMap(({ title, description, urls }: JsonObject) =>
    Object.entries(asObject(urls)).map(([protocol, url]) => ({
      url: asText(url),
      protocol,
      title: asText(title),
      description: asText(description),
    })),
  );
  return readLinks(links.filter(({ url }, index) => links.findIndex((other) => other.url === url) === index))
    .distributions;
}
