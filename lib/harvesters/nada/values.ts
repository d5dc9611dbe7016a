import type { Contributor, DatasetDraft } from "../../model/dataset/dataset";
import { boxOfNumbers, enclose } from "../shared/geometry";
import { asObjects, asText, asTexts } from "../shared/loose-json";
import { inSpace, inTime } from "../shared/xml/extents";
import { schemeNamed, type Subject } from "../shared/xml/subjects";

// What NADA's schemas write alike. Its forms leave rows of empty texts in any list.

export const paragraphs = (...values: unknown[]): string => [...new Set(asTexts(values.flat()))].join("\n\n");

/** One member of each object in a list. */
export const each = (list: unknown, member: string): string[] =>
  asTexts(asObjects(list).map((item) => item[member]));

export function agentsOf(list: unknown, role?: string): Contributor[] {
  return asObjects(list)
    .map((agent) => ({
      name: asText(agent.name) ?? asText(agent.abbreviation ?? agent.abbr),
      affiliation: asText(agent.affiliation),
      email: asText(agent.email),
      phone: asText(agent.telephone),
      url: asText(agent.uri),
      role,
    }))
    .filter(({ name, email }) => name ?? email);
}

export function subjectsOf(list: unknown): Subject[] {
  return asObjects(list).map((subject) => ({
    label: asText(subject.keyword ?? subject.topic ?? subject.name),
    uri: asText(subject.uri),
    scheme: schemeNamed(asText(subject.vocab ?? subject.vocabulary ?? subject.thesaurusName)),
  }));
}

export function placesOf(names: string[], boxes: unknown): Pick<DatasetDraft, "spatial" | "areas"> {
  const { spatial, areas } = inSpace(names.map((place) => ({ place })));
  const sides = asObjects(boxes).map(({ west, south, east, north }) =>
    boxOfNumbers([west, south, east, north]),
  );
  return { spatial: { ...spatial, bbox: enclose(sides) }, areas };
}

export function periodsOf(list: unknown): Pick<DatasetDraft, "temporal" | "periods"> {
  return inTime(
    asObjects(list).map((period) => ({
      start: asText(period.start ?? period.from ?? period.beginPosition),
      end: asText(period.end ?? period.to ?? period.endPosition),
    })),
  );
}
