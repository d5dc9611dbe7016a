import type { Messages } from "next-intl";
import type { DatasetField } from "@/lib/model/dataset/dataset";

export const FIELD_GROUPS: Record<keyof Messages["staff"]["fieldGroups"], DatasetField[]> = {
  words: [
    "title",
    "description",
    "translations",
    "kind",
    "keywords",
    "themes",
    "concepts",
    "groups",
    "languages",
  ],
  agents: ["publisher", "creators", "contributors", "contacts"],
  terms: ["license", "rights", "accessRights", "legislation", "hvdCategories"],
  dates: ["created", "issued", "modified", "updateFrequency", "version"],
  extent: ["spatial", "areas", "temporal", "periods"],
  quality: ["lineage", "conformsTo", "resolution", "referenceSystems"],
  links: ["identifiers", "slug", "landingPage", "distributions", "service", "relations", "thumbnails"],
  rest: ["extras", "statements"],
};
