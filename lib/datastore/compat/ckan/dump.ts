import { escapeUTF8 } from "entities";
import type { Caller } from "@/lib/model/account/caller";
import { readParameters, type CkanParameters } from "@/lib/model/ckan-action";
import type { Download } from "../../query/download";
import type { Query } from "../../query/query";
import { toCells } from "../../query/read-page";
import { requireTable } from "../../query/require-table";
import { streamLines, writeJsonArray, writeRows } from "../../query/write-rows";
import { describeField, ROW_ID } from "./fields";
import { Dump, tidy } from "./parameters";
import { translateSelection } from "./translate";

// eslint-disable-next-line no-control-regex
const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

export async function dumpTable(id: string, parameters: CkanParameters, caller: Caller): Promise<Download> {
  const { format, bom, ...selection } = readParameters(Dump, tidy(parameters));
  const table = await requireTable({ id });
  const query = translateSelection(selection, table, { ranked: false });

  const write = (): Download["pieces"] => {
    if (format === "xml") return writeXml(query, caller);
    if (format !== "json") return writeRows(query, format, { caller });
    const before = `{"fields":${JSON.stringify(query.select.map(describeField))},"records":`;
    return writeJsonArray(query, "json-array", { before, after: "}", caller });
  };
  const pieces = bom && format !== "parquet" ? withBom(write()) : write();
  return { name: id, format, pieces, outdated: table.outdated };
}

async function* withBom(pieces: Download["pieces"]): AsyncGenerator<string> {
  let bom = "\uFEFF";
  for await (const piece of pieces) {
    yield `${bom}${piece}`;
    bom = "";
  }
}

async function* writeXml(query: Query, caller: Caller): AsyncGenerator<string> {
  const tags = query.select.map(({ name }) => tagOf(name));
  const idPlace = query.select.findIndex(({ name }) => name === ROW_ID);
  let opening = '<data xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">\n';

  for await (const lines of streamLines(query, "json-array", { caller })) {
    const rows = toCells(lines).map((cells) => {
      const elements = tags.map((tag, place) => {
        if (place === idPlace) return "";
        if (cells[place] === null) return `<${tag} xsi:nil="true"/>`;
        return `<${tag}>${escapeUTF8(String(cells[place])).replace(NOT_IN_XML, "\uFFFD")}</${tag}>`;
      });
      return `<row${idPlace < 0 ? "" : ` _id="${cells[idPlace]}"`}>${elements.join("")}</row>\n`;
    });
    yield opening + rows.join("");
    opening = "";
  }
  yield `${opening}</data>\n`;
}

/** A header can be any text, and an element's name cannot. */
function tagOf(id: string): string {
  return id.replace(/[^\p{L}\p{Nd}_.-]|[ªµº]/gu, "_").replace(/^[^\p{L}_]/u, "_$&");
}
