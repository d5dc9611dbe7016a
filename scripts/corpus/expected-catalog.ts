import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { differences } from "./check";

/** What the CKAN, DCAT and SPARQL folders all say of a file. */
export interface ExpectedCatalog {
  datasets: number;
  skipped: number;
  total?: number;
  error?: string;
  first: { identifier: string | null; title: string | Record<string, string> | null } | null;
}

/** A multilingual title is expected as the whole map of languages. */
export function firstTitleProblems(
  document: DatasetDocument | undefined,
  { first }: ExpectedCatalog,
): string[] {
  if (!first?.title) return [];
  if (typeof first.title === "string") return differences({ title: [document?.title, first.title.trim()] });
  return Object.entries(first.title).flatMap(([language, title]) =>
    differences({
      [`title in ${language}`]: [document?.translations?.[language]?.title ?? "", title.trim()],
    }),
  );
}
