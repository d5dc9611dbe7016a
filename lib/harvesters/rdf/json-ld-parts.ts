import { decodeReply } from "../../http/decode-text";
import { type OpenDocument, streamText } from "../../http/open-document";
import { InvalidJson, parseJson } from "../../http/parse-json";
import { readAhead } from "../../http/read-ahead";
import { Spill } from "../../spill";
import { asList, asObject, type JsonObject } from "../shared/loose-json";
import { CUT_OUT, parseOutline, RecordSplitter } from "../shared/split-records";

const WHOLE_BYTES = 4 * 2 ** 20;
const NODES_AT_ONCE = 250;
const LENGTH_AT_ONCE = 2 ** 20;
const LONG_LIST = /^@graph$|(?:dataset|record|member)s?$/;

/**
 * Cuts a catalog's long lists into documents of their own, so that expanding it neither stalls nor swells.
 * `onStop` is told when no more than `maxLength` was read.
 */
export async function* partsOf(
  document: OpenDocument,
  maxLength: number,
  onStop: () => void,
): AsyncGenerator<JsonObject> {
  const { start, ended, body } = await readAhead(document.body, WHOLE_BYTES);
  if (!ended) return yield* partsOfLarge({ ...document, body }, maxLength, onStop);

  const root = rootOf(parseJson(decodeReply(Buffer.concat(start), document.encoding)));
  const key = Object.keys(root).find((name) => LONG_LIST.test(name) && Array.isArray(root[name]));
  const list = key ? asList(root[key]) : [];
  if (!key || list.length === 0) return yield root;
  while (list.length > 0) yield { ...root, [key]: list.splice(0, NODES_AT_ONCE) };
}

const rootOf = (json: unknown): JsonObject => (Array.isArray(json) ? { "@graph": json } : asObject(json));

/** The context may come last, so the nodes wait on disk until the end. */
async function* partsOfLarge(
  document: OpenDocument,
  maxLength: number,
  onStop: () => void,
): AsyncGenerator<JsonObject> {
  const splitter = new RecordSplitter((name, depth) => depth === 1 && LONG_LIST.test(name));
  const scratch = new Spill();
  const lists = new Set<string>();
  try {
    let length = 0;
    let closers = "";
    for await (const text of streamText(document)) {
      if (length > maxLength && splitter.isInList) {
        closers = document.head.trimStart().startsWith("[") ? "]" : "]}";
        onStop();
        break;
      }
      length += text.length;
      for (const { bytes, line, list } of splitter.write(Buffer.from(text))) {
        lists.add(list);
        scratch.put(list, `${line} ${decodeReply(bytes)}`);
      }
    }

    const outline = decodeReply(splitter.end());
    const root = rootOf(parseOutline(closers ? outline.trimEnd().replace(/,$/, "") + closers : outline));
    for (const list of lists)
      root[list || "@graph"] = asList(root[list || "@graph"]).filter((item) => item !== CUT_OUT);
    yield root;
    for (const list of lists)
      for (const nodes of readNodes(scratch.get(list))) yield { ...root, [list || "@graph"]: nodes };
  } finally {
    scratch.close();
  }
}

function* readNodes(stored: Iterable<string>): Generator<unknown[]> {
  let nodes: unknown[] = [];
  let length = 0;
  for (const text of stored) {
    try {
      nodes.push(parseJson(text.slice(text.indexOf(" "))));
    } catch (error) {
      if (!(error instanceof InvalidJson)) throw error;
      throw new InvalidJson(error.fault, Number.parseInt(text) + (error.line ?? 1) - 1, error.excerpt);
    }
    if ((length += text.length) < LENGTH_AT_ONCE && nodes.length < NODES_AT_ONCE) continue;
    yield nodes;
    [nodes, length] = [[], 0];
  }
  yield nodes;
}
