import { message, type Message } from "@/lib/messages/message";
import { SEPARATORS } from "@/lib/model/table/csv-options";
import { ImportError } from "../import-error";
import { cellsOf, isBlank, RecordCutter, type CsvRecord } from "./records";

type Separator = keyof typeof SEPARATORS;

const NAMES = { ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar" } as const;
const RECORDS_TRIED = 200;

interface Trial {
  separator: Separator;
  /** How many records it splits into the same number of cells. */
  agreeing: number;
  /** How many records come before the first of those. */
  start: number;
  header: string[];
  /** The record below its header has several cells too. */
  continues: boolean;
}

/** The separator that splits most records into equally many cells, outside quotes. */
export function findSeparator(head: string, isWhole: boolean): string {
  const declared = /^"?sep=([\t!#-~])"?[,;\t]*[\r\n]/i.exec(head)?.[1];
  if (declared) return declared;

  const separators = Object.keys(SEPARATORS) as Separator[];
  const present = separators.filter((separator) => head.includes(separator));
  const cuts = present.map((separator) => ({ separator, records: firstRecords(head, isWhole, separator) }));
  const trials = cuts.flatMap(({ separator, records }) => judge(records, separator) ?? []);
  const most = Math.max(...trials.map((trial) => trial.agreeing));
  const close = trials.filter((trial) => trial.agreeing >= most * 0.6);

  // Decimal commas and lists in cells split rows evenly too, but they leave no clean header.
  const isClean = (trial: Trial): number =>
    Number(trial.continues && !close.some((rival) => trial.header.join("").includes(rival.separator)));
  const compare = (a: Trial, b: Trial): number =>
    isClean(b) - isClean(a) || b.agreeing - a.agreeing || a.start - b.start;
  const [best, second] = close.toSorted(compare);

  if (best && second && compare(best, second) === 0) {
    const name = ({ separator }: Trial): Message => message(`datastore.separator.${NAMES[separator]}`);
    throw new ImportError(
      "separator",
      message("datastore.problem.twoSeparators", { first: name(best), second: name(second) }),
    );
  }
  if (best) return best.separator;

  // One column: any separator will do that leaves every record in one piece.
  const splitting = cuts.filter(({ records }) => records.some((record) => record.cellCount > 1));
  return separators.find((separator) => !splitting.some((cut) => cut.separator === separator)) ?? ",";
}

function firstRecords(head: string, isWhole: boolean, separator: string): CsvRecord[] {
  const records = new RecordCutter(separator).cut(head, isWhole);
  return records.filter((record) => !isBlank(record.text)).slice(0, RECORDS_TRIED);
}

function judge(records: CsvRecord[], separator: Separator): Trial | undefined {
  const isSplit = (record: CsvRecord): boolean => record.cellCount > 1 && !record.fault;
  const counts = records.filter(isSplit).map((record) => record.cellCount);
  const tally = (count: number): number => counts.filter((other) => other === count).length;
  const [width] = [...new Set(counts)].sort((a, b) => tally(b) - tally(a));
  const start = records.findIndex(isSplit);
  const first = records[start];
  if (!width || !first) return undefined;

  const header = cellsOf(first, separator);
  const next = records[start + 1];
  if (start > 0) {
    // Under a line of one cell, this may be no table with a title but one column whose values hold commas.
    const isSparse = counts.length < (records.length - start) * 0.6 || !next;
    const isOneValue = separator === "," && width === 2 && /^(-?[\d.]+,\d+|[^,"]+, [^,"]+)$/.test(first.text);
    if (isSparse || (isOneValue && start === 1)) return undefined;
  }
  return { separator, agreeing: tally(width), start, header, continues: !next || isSplit(next) };
}
