import { message, type Message } from "@/lib/messages/message";
import type { DictionaryField } from "@/lib/model/table/dictionary";
import { shortened } from "../import-error";
import { DATE_SPELLINGS } from "./dates";
import { declaredFormats, declaredType } from "./declared-formats";
import { EXACT_DIGITS, NUMBER_FORMATS } from "./numbers";
import { matches, type ValueFormat } from "./value-format";

/** Comes first, so that 192.168.100.200 is not read as a number with thousands separators. */
const IP_ADDRESS: ValueFormat = {
  type: "string",
  pattern: "(?:[12]?\\d?\\d\\.){3}[12]?\\d?\\d",
  value: (cell) => `CASE WHEN trim(${cell}) <> '' THEN ${cell} END`,
};

const TRUTH_VALUE: ValueFormat = {
  type: "boolean",
  pattern: "true|false",
  value: (cell) => `TRY_CAST(replace(${cell}, ' ', '') AS BOOLEAN)`,
};

const INFERRED = [IP_ADDRESS, ...NUMBER_FORMATS, ...DATE_SPELLINGS, TRUTH_VALUE];

/**
 * What one column may still be. Every cell that is seen rules out the spellings that it does not fit, so
 * the guess only ever narrows, and ends at text.
 */
export class ColumnGuess {
  /** Some cell that holds a value. Until there is one, the column counts as empty. */
  example: string | undefined;
  /** The dictionary's spelling that held out longest. */
  private lastDeclared: ValueFormat | undefined;
  private declared: ValueFormat[];
  private inferred: ValueFormat[];
  private objection: Message | undefined;

  constructor(
    readonly field?: DictionaryField,
    readonly missingValues: string[] = [],
  ) {
    this.declared = field ? declaredFormats(field) : [];
    this.inferred = field && declaredType(field) === "string" ? [] : INFERRED;
  }

  /** The best spelling that is left. With none, the column is text. */
  get spelling(): ValueFormat | undefined {
    return this.declared[0] ?? (this.example === undefined ? undefined : this.inferred[0]);
  }

  /** Another that fits just as well so far, but gives other values. */
  get rival(): ValueFormat | undefined {
    const convention = this.example === undefined ? undefined : this.spelling?.convention;
    const others = this.declared.length > 0 ? this.declared : this.inferred;
    return convention && others.find((other) => other.convention && other.convention !== convention);
  }

  /** Whether a first value, if one comes, may give the column a type. */
  get awaitsValue(): boolean {
    return this.example === undefined && this.inferred.length > 0;
  }

  /** The dictionary's spelling, if it turned out not to fit. */
  get misfit(): ValueFormat | undefined {
    return this.declared.length === 0 ? this.lastDeclared : undefined;
  }

  get note(): Message | undefined {
    return this.spelling ? this.spelling.note : this.objection;
  }

  see(cell: string): void {
    if (this.declared.length + this.inferred.length === 0) return;
    if (/^ *$/.test(cell) || this.missingValues.includes(cell)) return;
    this.keepOnly((spelling) => matches(spelling, cell), cell);
    this.example ??= cell;
  }

  /** For a cell that a pattern lets through but that has no value, and for one that fails the pattern. */
  ruleOut(failed: ValueFormat, cell: string): void {
    this.keepOnly((spelling) => spelling !== failed, cell);
  }

  /** Every row fits both the spelling and its rival. */
  giveUp(): void {
    const isNumber = this.spelling?.convention?.startsWith("decimal");
    this.objection = message(isNumber ? "datastore.note.doubtfulMarks" : "datastore.note.doubtfulOrder");
    this.declared = [];
    this.inferred = [];
    this.lastDeclared = undefined;
  }

  private keepOnly(fits: (spelling: ValueFormat) => boolean, cell: string): void {
    const [best] = this.inferred;
    this.lastDeclared = this.declared[0] ?? this.lastDeclared;
    this.declared = this.declared.filter(fits);
    this.inferred = this.inferred.filter(fits);
    if (best && this.inferred.length === 0) {
      this.objection = objectionTo(cell, this.example === undefined ? undefined : best);
    }
  }
}

/** Why a column that looks typed is not. Plain text needs no explaining. */
function objectionTo(cell: string, others: ValueFormat | undefined): Message | undefined {
  const value = cell.trim();
  if (/^-?0\d+$/.test(value)) return message("datastore.note.leadingZero", { value: shortened(value) });
  if (/^-?\d+([.,]\d+)?$/.test(value) && value.replace(/\D/g, "").length > EXACT_DIGITS) {
    return message("datastore.note.tooManyDigits", { value: shortened(value) });
  }
  if (/^\d\d?([/-])\d\d?\1\d\d$/.test(value))
    return message("datastore.note.noCentury", { value: shortened(value) });
  if (!others || others.type === "string") return undefined;
  return message("datastore.note.unlike", { value: shortened(value), type: others.type });
}
