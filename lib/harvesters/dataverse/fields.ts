import { asList, asObject, asObjects, asText, isObject, type JsonObject } from "../shared/loose-json";

/** The fields of every metadata block as plain values by name: texts, objects of texts, and lists of either. */
export function fieldsOf(metadataBlocks: unknown): JsonObject {
  return plain(Object.values(asObject(metadataBlocks)).flatMap((block) => asObjects(asObject(block).fields)));
}

function plain(fields: JsonObject[]): JsonObject {
  return Object.fromEntries(fields.map((field) => [asText(field.typeName) ?? "", valueOf(field)]));
}

function valueOf({ typeName, value, expandedvalue }: JsonObject): unknown {
  // Where a name was picked from ROR or ORCID, the value is only its address there.
  const { termName, personName } = asObject(expandedvalue);
  const name = asText(termName ?? personName);
  if (name && /(?:Name|Affiliation|Agency)$/.test(String(typeName))) return name;

  const parts = asList(value).map((part) => (isObject(part) ? plain(asObjects(Object.values(part))) : part));
  return Array.isArray(value) ? parts : parts[0];
}
