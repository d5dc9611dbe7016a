import type { Agent, DatasetDraft } from "@/lib/model/dataset/dataset";
import { uncapitalised } from "@/lib/vocabulary/datacite";
import { uriOf } from "../shared/datacite/agents";
import { asObjects, asText, type JsonObject } from "../shared/loose-json";

export function agentsOf(fields: JsonObject): Pick<DatasetDraft, "creators" | "contacts" | "contributors"> {
  // Each part of a compound field begins with the field's name, as in `authorAffiliation`.
  const agents = (field: string): (Agent & { role?: string })[] =>
    asObjects(fields[field]).map((parts) => {
      const part = (name: string): string | undefined => asText(parts[field + name]);
      const uri = uriOf(part("Identifier"), part("IdentifierScheme"));
      const type = part("Type")?.replaceAll(" ", "") ?? field;
      return {
        name: part("Name"),
        email: part("Email"),
        url: part("URL") ?? uri,
        uri,
        affiliation: part("Affiliation"),
        role: type === "Other" || type === "contributor" ? undefined : uncapitalised(type),
      };
    });
  const funders = asObjects(fields.grantNumber).map((grant) => asText(grant.grantNumberAgency));
  return {
    creators: agents("author"),
    contacts: agents("datasetContact"),
    contributors: [
      ...["contributor", "producer", "distributor"].flatMap(agents),
      ...funders.map((name) => ({ name, role: "funder" })),
    ],
  };
}
