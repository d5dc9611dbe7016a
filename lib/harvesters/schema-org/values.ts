import type { Area, BoundingBox, Contributor, Reference, TermsDraft } from "@/lib/model/dataset/dataset";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { mailboxOf, termsOfAccess, termsOfUse } from "../shared/dcat-terms";
import { boxOf, boxOfGeoJson, boxOfNumbers, enclose, swapAxes } from "../shared/geometry";
import { asList, asNumber, isObject, type JsonObject } from "../shared/loose-json";
import { addressOf, fieldsOf, identifiersOf, textOf, textsOf } from "./json-ld";

// Almost any property may hold text, a thing, or a list of either.

export const thingsOf = (value: unknown): JsonObject[] =>
  asList(value).flatMap((item) =>
    isObject(item) && "@list" in item ? thingsOf(item["@list"]) : [fieldsOf(item)],
  );

export function agentsOf(value: unknown): Contributor[] {
  return thingsOf(value).flatMap((thing): Contributor | Contributor[] => {
    // A Role holds its agent under the name of the property that holds the Role.
    const inner = thing.roleName && (thing.creator ?? thing.contributor ?? thing.author);
    if (inner) return agentsOf(inner).map((agent) => ({ ...agent, role: textOf(thing.roleName) }));

    const [contact = {}] = thingsOf(thing.contactPoint);
    const fullName = textsOf([thing.givenName, thing.familyName]).join(" ");
    return {
      name:
        textOf(thing.name ?? thing.legalName ?? thing["@value"]) ?? (fullName || textOf(thing.contactType)),
      email: mailboxOf(textOf(thing.email ?? contact.email)),
      phone: textOf(thing.telephone ?? contact.telephone),
      url: addressOf(thing.url),
      uri: identifiersOf([thing.identifier, thing["@id"], thing.sameAs].flat()).find(isUrl),
      affiliation: textOf(thing.affiliation),
    };
  });
}

export function referenceOf(value: unknown): Reference {
  const [title, url] = [textOf(value), addressOf(value)];
  return { title: title && isUrl(title) ? undefined : title, url: url && isUrl(url) ? url : undefined };
}

/** Several licences may be for different parts, so none is the whole's and all stay as rights. */
export function termsOf({ license, conditionsOfAccess, usageInfo, copyrightNotice }: JsonObject): TermsDraft {
  const licences = asList(license).map(referenceOf);
  const urls = new Set(licences.flatMap(({ url }) => url ?? []));
  const titles = licences.flatMap(({ title }) => title ?? []);
  const [url] = urls;
  const areSeveral = urls.size > 1 || titles.length > 1;
  const named = areSeveral ? { rights: [...titles, ...urls].join("\n") } : termsOfUse(titles[0]);
  const { accessRights, conditions } = termsOfAccess(textsOf(conditionsOfAccess));
  return {
    license: url && !areSeveral ? { ...named.license, url } : named.license,
    rights: [named.rights, ...conditions, ...textsOf([usageInfo, copyrightNotice].flat())]
      .filter(Boolean)
      .join("\n\n"),
    accessRights,
  };
}

export function areaOf(place: JsonObject): Area {
  const shapes = thingsOf(place.geo ?? place);
  const name = textOf(place.name ?? place.address);
  return {
    // Bare text that is a shape is most often a portal's GeoJSON or WKT.
    ...(boxOf(name)
      ? { bbox: boxOf(name) }
      : { bbox: enclose(shapes.map(boxOfShape)), place: name ?? textOf(place.description) }),
    uri: identifiersOf([place.identifier, place["@id"], place.sameAs].flat()).find(isUrl),
  };
}

/** Latitude comes first. */
function boxOfShape({ box, polygon, line, latitude, longitude }: JsonObject): BoundingBox | undefined {
  const numbers = (textOf(box ?? polygon ?? line) ?? "").split(/[\s,]+/).map(asNumber);
  if (box) {
    const corners = boxOfNumbers(numbers);
    return corners && swapAxes(corners);
  }
  const points = numbers.flatMap((north, at) => (at % 2 ? [] : [[numbers[at + 1], north]]));
  return boxOfGeoJson((polygon ?? line) ? points : [asNumber(longitude), asNumber(latitude)]);
}
