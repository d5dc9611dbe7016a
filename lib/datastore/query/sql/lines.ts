import Papa from "papaparse";
import { FORMULA, FORMULA_START, SIGNED_NUMBER } from "@/lib/model/text/spreadsheet";
import { typeOf, type Output, type Query } from "../query";
import { Bindings, type Statement } from "./bindings";
import { outputColumn, selectSql } from "./select";
import { textSql } from "./text";

// DuckDB writes each row as one line, on its own threads. Handing cells to JavaScript one by one would
// take several times as long, and stall every other request meanwhile.

export type LineFormat = "json-array" | "json-object" | "csv" | "tsv";

// A semicolon is the separator of many spreadsheets, whatever the file's name says.
const NEEDS_QUOTES = String.raw`[",;\t\r\n]`;
const SEPARATORS = { csv: ",", tsv: "\t" };

export function linesStatement(query: Query, format: LineFormat): Statement {
  const bindings = new Bindings();
  const line = lineSql(query.select, format, bindings);
  return bindings.statement(`SELECT ${line} FROM (${selectSql(query, bindings)})`);
}

export function headerLine(titles: string[], format: keyof typeof SEPARATORS): string {
  const quotes = (title: string): boolean => new RegExp(NEEDS_QUOTES).test(title);
  return Papa.unparse([titles], { delimiter: SEPARATORS[format], escapeFormulae: FORMULA, quotes });
}

function lineSql(outputs: Output[], format: LineFormat, bindings: Bindings): string {
  const isJson = format === "json-array" || format === "json-object";
  const cells = outputs.map((output, index) =>
    (isJson ? jsonCell : csvCell)(outputColumn(index), output, bindings),
  );
  if (!isJson) return csvLine(cells, format);
  if (format === "json-array") return `concat('[', concat_ws(',', ${cells.join(", ")}), ']')`;

  const members = outputs.map(({ name }, index) => {
    const key = bindings.bind(`${index > 0 ? "," : ""}${JSON.stringify(name)}:`);
    return `${key}, ${cells[index]}`;
  });
  return `concat('{', ${members.join(", ")}, '}')`;
}

function jsonCell(value: string, output: Output, bindings: Bindings): string {
  const type = typeOf(output.expression);
  const text = textSql(value, output, bindings);
  const quoted = `to_json(${text})::VARCHAR`;
  if (output.asText) return `coalesce(${quoted}, '""')`;
  if (type === "number" || type === "boolean") return `coalesce(${text}, 'null')`;
  if (type !== "integer" && type !== "year") return `coalesce(${quoted}, 'null')`;
  // Most JSON readers would round a longer integer, so it goes as a string.
  return `coalesce(CASE WHEN abs(${value}) > ${Number.MAX_SAFE_INTEGER} THEN ${quoted} ELSE ${text} END, 'null')`;
}

function csvCell(value: string, output: Output, bindings: Bindings): string {
  const text = textSql(value, output, bindings);
  const isFreeText = typeOf(output.expression) === "string" || output.pattern;
  return `coalesce(${isFreeText ? csvText(text) : text}, '')`;
}

/** A leading apostrophe keeps a spreadsheet from running text as a formula. */
function csvText(text: string): string {
  const isFormula = `regexp_matches(${text}, '${FORMULA_START}') AND NOT regexp_matches(${text}, '${SIGNED_NUMBER}')`;
  const escaped = `replace(${text}, '"', '""')`;
  return `CASE WHEN NOT regexp_matches(${text}, '${NEEDS_QUOTES}|${FORMULA_START}') THEN ${text}
    WHEN ${isFormula} THEN '"''' || ${escaped} || '"'
    WHEN regexp_matches(${text}, '${NEEDS_QUOTES}') THEN '"' || ${escaped} || '"'
    ELSE ${text} END`;
}

function csvLine(cells: string[], format: keyof typeof SEPARATORS): string {
  const line = `concat_ws('${SEPARATORS[format]}', ${cells.join(", ")})`;
  // Readers pass over blank lines, which would lose the empty rows of a one-column table.
  return cells.length === 1 ? `coalesce(nullif(${line}, ''), '""')` : line;
}
