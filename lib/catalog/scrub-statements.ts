import type { Agent, DatasetDocument, DatasetField, Service } from "@/lib/model/dataset/dataset";
import { isLiteral, predicatesOf, type Statements, type Value } from "@/lib/model/dataset/statements";

/** Their values are single words, which other statements use in other senses. */
const WORD_LISTS: DatasetField[] = ["keywords", "themes", "languages", "version", "updateFrequency"];
export const SHORTEST_SOUGHT = 4;
/** Extras are prose, in which a word such as "public" turns up by chance. */
const SHORTEST_IN_EXTRAS = 12;

/** A source may repeat a value under any property, so those that were replaced are sought by their text. */
export function withoutReplacedValues(
  document: DatasetDocument,
  before: DatasetDocument,
  fields: readonly DatasetField[],
): DatasetDocument {
  const gone = (some: readonly DatasetField[]): string[] => replacedTexts(document, before, some);
  const whole = new Set(gone(fields));
  if (whole.size === 0) return document;
  const parts = gone(fields.filter((field) => !WORD_LISTS.includes(field))).filter(
    (text) => text.length >= SHORTEST_SOUGHT,
  );
  const repeats = (text: string): boolean => whole.has(text) || parts.some((part) => text.includes(part));

  const scrubbed = <Holder extends { statements?: Statements }>(holder: Holder): Holder => ({
    ...holder,
    statements: Object.fromEntries(
      predicatesOf(holder.statements).map(([predicate, values]) => [
        predicate,
        values.filter((value) => !textsOfValue(value).some(repeats)),
      ]),
    ),
  });
  const phrases = parts.filter((part) => part.length >= SHORTEST_IN_EXTRAS);
  const unrepeated = (extras: DatasetDocument["extras"]): DatasetDocument["extras"] =>
    extras &&
    Object.fromEntries(
      Object.entries(extras).filter(
        ([, text]) => !whole.has(text) && !phrases.some((one) => text.includes(one)),
      ),
    );
  const service = (one: Service | undefined): Service | undefined => one && scrubbed(one);
  const isReplaced = ({ name, email, phone }: Agent): boolean =>
    [name, email, phone].some((text) => text && whole.has(text));
  // One party often has several roles. It keeps the others, but not the address that was taken out.
  const kept = (text: string | undefined): string | undefined => (text && whole.has(text) ? undefined : text);
  const agentIn =
    (field: DatasetField) =>
    (agent: Agent): Agent =>
      scrubbed(
        fields.includes(field) ? agent : { ...agent, email: kept(agent.email), phone: kept(agent.phone) },
      );

  return {
    ...scrubbed(document),
    publisher: document.publisher && agentIn("publisher")(document.publisher),
    creators: document.creators.map(agentIn("creators")),
    contacts: document.contacts.map(agentIn("contacts")),
    contributors: fields.includes("contributors")
      ? document.contributors
      : document.contributors?.filter((agent) => !isReplaced(agent)).map(scrubbed),
    // A group's title is a theme as well.
    groups: document.groups?.filter(({ title = "" }) => fields.includes("groups") || !whole.has(title)),
    extras: fields.includes("extras") ? document.extras : unrepeated(document.extras),
    // XML records state a law or a high-value category as a keyword's URI.
    concepts: fields.includes("concepts")
      ? document.concepts
      : document.concepts?.filter(({ uri = "" }) => !whole.has(uri)),
    service: service(document.service),
    distributions: document.distributions.map((file) => ({
      ...scrubbed(file),
      extras: unrepeated(file.extras),
      service: service(file.service),
    })),
  };
}

/** What these fields said before, and say no more. */
export function replacedTexts(
  document: DatasetDocument,
  before: DatasetDocument,
  fields: readonly DatasetField[],
): string[] {
  const textsIn = (whole: DatasetDocument): string[] => fields.flatMap((field) => textsOfField(whole, field));
  const remaining = new Set(textsIn(document));
  return textsIn(before).filter((text) => !remaining.has(text));
}

function textsOfField(document: DatasetDocument, field: DatasetField): string[] {
  const translated = Object.values(document.translations ?? {}).map(
    (translation) => (translation as Partial<DatasetDocument>)[field],
  );
  return field === "statements" ? [] : textsOf([document[field], translated]);
}

/** A kept statement's IRIs and tags are vocabulary that every other may share. Its words are its own. */
function textsOf(value: unknown, isStatement = false): string[] {
  if (typeof value === "string") return isStatement ? [] : [value];
  if (!value || typeof value !== "object") return [];
  if ("@value" in value) return [String(value["@value"])];
  return Object.entries(value).flatMap(([key, part]) => textsOf(part, isStatement || key === "statements"));
}

function textsOfValue(value: Value): string[] {
  if (isLiteral(value)) return [value["@value"]];
  const nested = predicatesOf(value).flatMap(([, values]) => values.flatMap(textsOfValue));
  return value["@id"] ? [value["@id"], ...nested] : nested;
}
