import type { Agent, BoundingBox, DatasetDraft } from "@/lib/model/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { periodOf } from "../shared/dcat-terms";
import { swapAxes } from "../shared/geometry";
import { boxOfTexts, boxOfSides, enclose } from "../shared/xml/boxes";
import { doiUrl } from "../shared/xml/dublin-core";
import { languageTag, wording } from "../shared/xml/languages";
import { isUrl, readLinks } from "../shared/xml/links";
import { readTerms } from "../shared/xml/terms";

/** Maps a DataCite `resource` of kernel 2.2 to 4, or OpenAIRE's profile of it. */
export function dataciteToDataset(resource: XmlElement): DatasetDraft {
  const having = (path: string, attribute: string, ...wanted: (string | undefined)[]): XmlElement[] =>
    resource.all(path).filter((element) => wanted.includes(element.attribute(attribute)));
  const date = (type: string): string | undefined => having("dates/date", "dateType", type)[0]?.text();

  const titles = having("titles/title", "titleType", undefined, "TranslatedTitle");
  const abstracts = having("descriptions/description", "descriptionType", "Abstract");
  const descriptions = resource.all("descriptions/description").filter((each) => !abstracts.includes(each));
  const identifiers = [
    resource.text("identifier"),
    ...resource.texts("alternateIdentifiers/alternateIdentifier"),
  ];
  const doi = doiUrl(identifiers);
  const places = resource.all("geoLocations/geoLocation");
  const parts = having("relatedIdentifiers/relatedIdentifier", "relationType", "HasPart").map((part) =>
    part.text(),
  );
  const files = readLinks([
    ...resource.texts("file").map((url) => ({ url, purpose: "download" })),
    ...parts.filter(isUrl).map((url) => ({ url })),
  ]);

  return {
    identifiers,
    publisher: { name: resource.text("publisher") },
    creators: resource.all("creators/creator").map(agentOf),
    contacts: having("contributors/contributor", "contributorType", "ContactPerson").map(agentOf),
    issued: date("Issued") ?? date("Available") ?? resource.text("publicationYear"),
    modified: date("Updated"),
    version: resource.text("version"),
    languages: resource.texts("language").map((language) => languageTag(language) ?? language),
    spatial: {
      bbox: enclose(places.flatMap(boxesOf)),
      place: places.flatMap((place) => place.texts("geoLocationPlace")).join("; "),
    },
    temporal: coverageOf(date("Coverage") ?? date("Collected")),
    landingPage: doi ?? identifiers.find(isUrl),
    distributions: files.distributions.filter(({ downloadUrl }) => downloadUrl),
    extras: {
      subtitle: having("titles/title", "titleType", "Subtitle")[0]?.text(),
      formats: resource.texts("formats/format").join("; "),
      size: resource.texts("sizes/size").join("; "),
      funders: resource.texts("fundingReferences/fundingReference/funderName").join("; "),
    },
    ...wording(
      titles.length ? titles : resource.all("titles/title"),
      [...abstracts, ...descriptions, ...resource.all("description")],
      resource.all("subjects/subject"),
    ),
    ...readTerms(
      [...resource.all("rightsList/rights"), ...resource.all("rights|licenseCondition")].map((rights) => ({
        text: rights.text(),
        url: rights.attribute("rightsURI") ?? rights.attribute("uri"),
        id: rights.attribute("rightsIdentifier"),
      })),
    ),
  };
}

function agentOf(party: XmlElement): Agent {
  const identifier = party.one("nameIdentifier");
  const id = identifier?.text();
  const isOrcid = identifier?.attribute("nameIdentifierScheme") === "ORCID";
  return {
    name: party.text("creatorName|contributorName"),
    url: isUrl(id) ? id : id && isOrcid ? `https://orcid.org/${id}` : undefined,
  };
}

function coverageOf(dates: string | undefined): DatasetDraft["temporal"] {
  return dates?.includes("/") ? periodOf(dates) : { start: dates, end: dates };
}

/** Kernel 4 names each number; kernel 3 lists them as text, latitude first. */
function boxesOf(place: XmlElement): (BoundingBox | undefined)[] {
  const boxes = place.all("geoLocationBox").map((box) => {
    const listed = boxOfTexts(box.text()?.split(/\s+/) ?? []);
    return listed ? swapAxes(listed) : boxOfSides(box);
  });
  const points = [...place.all("geoLocationPoint"), ...place.descendants("polygonPoint")].map((point) => {
    const [latitude = point.text("pointLatitude"), longitude = point.text("pointLongitude")] =
      point.text()?.split(/\s+/) ?? [];
    return boxOfTexts([longitude, latitude, longitude, latitude]);
  });
  return [...boxes, ...points];
}
