import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { squeeze } from "@/lib/model/text/squeeze";

/** Words that people put before a heading, as in "Repository name" and "Harvest frequency". */
const OF =
  "(?:repository|repo|source|catalog|catalogue|portal|site|harvest|harvesting|harvester|api|data|base)+";

/**
 * How people head each column, without case, spaces or punctuation, from the plainest way to the vaguest.
 * Where a list has several for one column, such as "URL" and "Website", the plainest counts.
 */
const HEADINGS = {
  url: [
    "url|address|link|endpoint|sourceurl",
    `${OF}(?:url|address|link|endpoint)|endpointurl`,
    "urls|uri|website|webaddress|homepage",
  ],
  name: ["name|title", `${OF}(?:name|title)`, "repository|source|catalog|catalogue|portal"],
  protocol: ["protocol|type|sourcetype", `${OF}(?:protocol|type)`, "harvester"],
  frequency: ["frequency|schedule", `${OF}(?:frequency|schedule|interval)`, "updatefrequency|interval"],
  organisation: ["organi[sz]ation", "organi[sz]ationname|org"],
  review: ["review|reviewpolicy"],
  options: ["options", `(?:${OF}|protocol)options`],
};
export type Column = keyof typeof HEADINGS;

const MEANINGS = Object.entries(HEADINGS).flatMap(([column, patterns]) =>
  patterns.map((pattern, rank) => ({
    column: column as Column,
    rank,
    pattern: new RegExp(`^(?:${pattern})$`),
  })),
);

/** A remark in brackets, as in "URL (required)", is no part of the heading, but makes it less plain. */
export function meaningOf(heading: string): { column: Column; rank: number } | undefined {
  const [words = "", remark] = heading.slice(0, 100).split("(");
  const found = MEANINGS.find(({ pattern }) => pattern.test(squeeze(words)));
  return found && { column: found.column, rank: found.rank + (remark === undefined ? 0 : 0.5) };
}

/** What each heading stands for, if anything. */
export function readHeadings(headings: string[], line: number): (Column | undefined)[] {
  const meanings = headings.map(meaningOf);
  const columns = headings.map((): Column | undefined => undefined);
  for (const column of Object.keys(HEADINGS) as Column[]) {
    const [best, next] = meanings
      .flatMap((meaning, index) => (meaning?.column === column ? { index, rank: meaning.rank } : []))
      .sort((a, b) => a.rank - b.rank);
    if (!best) continue;
    if (best.rank === next?.rank) {
      const [first = "", second = ""] = [headings[best.index], headings[next.index]];
      throw new AppError("invalid", message("repositories.list.twoColumns", { line, column, first, second }));
    }
    columns[best.index] = column;
  }
  return columns;
}
