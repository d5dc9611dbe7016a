import type { DatasetDocument, Distribution } from "@/lib/model/dataset/dataset";
import { fileNameIn } from "../dictionary/resolve-dictionary";

/** A distribution that is a CSV file, in the terms of a table's record. */
export interface CsvLink {
  /** The source's own identifier, if no other distribution of the dataset has it. */
  distributionKey: string | null;
  position: number;
  title: string;
  url: string;
  dictionaryUrl: string | null;
}

const SAYS_CSV = /[ct]sv(?![a-z])|(comma|tab|semicolon)[\s_-]*(separated|delimited)/i;

export function csvLinksOf({ distributions }: DatasetDocument): CsvLink[] {
  const uses = new Map<string | undefined, number>();
  for (const { id } of distributions) uses.set(id, (uses.get(id) ?? 0) + 1);

  return distributions.flatMap((distribution, position) => {
    const { id, title, mediaType = "", format = "" } = distribution;
    const url = distribution.downloadUrl ?? distribution.accessUrl;
    if (!url || !(SAYS_CSV.test(`${mediaType} ${format}`) || /\.[ct]sv$/i.test(fileNameIn(url)))) return [];
    return {
      distributionKey: id && uses.get(id) === 1 ? id : null,
      position,
      title: title || fileNameIn(url) || "Table",
      url,
      dictionaryUrl: dictionaryLink(distribution),
    };
  });
}

/** `describedBy` is as often a PDF or a web page, which is meant for people. */
function dictionaryLink({ describedBy, describedByType }: Distribution): string | null {
  if (!describedBy) return null;
  const kind = describedByType ?? /\.\w{2,5}$/.exec(fileNameIn(describedBy))?.[0] ?? "json";
  return /json/i.test(kind) ? describedBy : null;
}

type MatchKey = (link: CsvLink) => string | number | null;

/** Strongest first. A table keeps its id, choices and dictionary as long as one of these holds. */
const MATCH_KEYS: MatchKey[] = [
  (link) => link.distributionKey,
  (link) => link.url,
  (link) => link.title,
  (link) => (link.distributionKey === null ? link.position : null),
];

/** Pairs each link with the table that was made for it under an earlier revision, if there is one. */
export function pairTables<Table extends CsvLink>(links: CsvLink[], tables: Table[]): Map<CsvLink, Table> {
  const pairs = new Map<CsvLink, Table>();
  const free = new Set(tables);
  for (const matchKey of MATCH_KEYS) {
    const alike = new Map<ReturnType<MatchKey>, Table[]>();
    for (const table of free) {
      const key = matchKey(table);
      if (key !== null && !alike.get(key)?.push(table)) alike.set(key, [table]);
    }
    for (const link of links) {
      const table = pairs.has(link) ? undefined : alike.get(matchKey(link))?.shift();
      if (!table) continue;
      pairs.set(link, table);
      free.delete(table);
    }
  }
  return pairs;
}
