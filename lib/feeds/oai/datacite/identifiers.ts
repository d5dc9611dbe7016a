import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { DatasetDocument, Relation } from "@/lib/model/dataset/dataset";
import { doiOf } from "@/lib/model/dataset/identities";
import { NOTES, RELATION_TYPES } from "@/lib/vocabulary/datacite";
import { identifiersOf } from "../../identity";
import { group, leaf } from "./markup";

function typeOfIdentifier(identifier: string): string | undefined {
  if (doiOf(identifier)) return "DOI";
  if (/^https?:\/\/\S+$/i.test(identifier)) return "URL";
  return { urn: "URN", ark: "ARK", hdl: "Handle" }[
    /^(urn|ark|hdl):/i.exec(identifier)?.[1]?.toLowerCase() ?? ""
  ];
}

/** Its DOI, and otherwise its address here, which OpenAIRE allows. */
export function identifiers(dataset: PublicDataset): string[] {
  const all = identifiersOf(dataset);
  const doi = all.map(doiOf).find(Boolean);
  const others = doi ? all.filter((name) => name !== doi) : all.slice(1);
  return [
    leaf("identifier", doi ?? all[0], { identifierType: doi ? "DOI" : "URL" }),
    group("alternateIdentifiers", [
      ...others.map((name) =>
        leaf("alternateIdentifier", name, { alternateIdentifierType: typeOfIdentifier(name) ?? "Local" }),
      ),
      leaf("alternateIdentifier", dataset.document.landingPage, { alternateIdentifierType: "LandingPage" }),
    ]),
  ];
}

/** Files are its parts. What has a title is a related item too, since an identifier has no room for one. */
export function related({ distributions, service }: DatasetDocument, relations: Relation[]): string[] {
  const links = [
    ...distributions.map(({ downloadUrl, accessUrl, title }) => ({
      target: downloadUrl ?? accessUrl,
      title,
      identifierType: "URL",
      relationType: "HasPart",
      note: downloadUrl ? NOTES.download : NOTES.access,
    })),
    {
      target: service?.endpointUrl,
      title: undefined,
      identifierType: "URL",
      relationType: "Other",
      note: NOTES.endpoint,
    },
    ...relations.map(({ type, target, title }) => ({
      target: doiOf(target) ?? target,
      title,
      identifierType: typeOfIdentifier(target),
      relationType: RELATION_TYPES.get(type) ?? "Other",
      note: type === "inSeries" || !RELATION_TYPES.has(type) ? type : undefined,
    })),
  ].filter(({ target, identifierType }) => target && identifierType);

  const named = links.map(({ target, identifierType, relationType, note }) =>
    leaf("relatedIdentifier", target, {
      relatedIdentifierType: identifierType,
      relationType,
      relationTypeInformation: note,
    }),
  );
  const titled = links
    .filter(({ title }) => title)
    .map(({ target, title, identifierType, relationType, note }) =>
      group(
        "relatedItem",
        [
          leaf("relatedItemIdentifier", target, { relatedItemIdentifierType: identifierType }),
          group("titles", [leaf("title", title)]),
        ],
        { relatedItemType: "Other", relationType, relationTypeInformation: note },
      ),
    );
  return [group("relatedIdentifiers", named), group("relatedItems", titled)];
}
