import { decodeReply } from "../../http/decode-text";
import { statusFailure } from "../../http/failures";
import { parseJson } from "../../http/parse-json";
import { withQuery } from "../../http/query";
import type { HttpClient, HttpResponse, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Entry } from "../harvester";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { asNumber, asObject, asText, type JsonObject } from "../shared/loose-json";
import type { Listed } from "../shared/paging";
import { clockOf } from "../shared/source-clock";
import { RecordSplitter } from "../shared/split-records";
import { DATASETS, EXPORT, filtersIn } from "./addresses";

const BATCH_SIZE = 250;

/** The name in a dataset's address can be edited, and its uid cannot. */
const idOf = (dataset: JsonObject): unknown => dataset.dataset_uid ?? dataset.dataset_id;

export async function searchCatalog(
  { http, url }: { http: HttpClient; url: string | URL },
  query: NonNullable<RequestOptions["query"]>,
  options?: RequestOptions,
): Promise<Listed<JsonObject>> {
  const reply = await http.get(withQuery(new URL(`${DATASETS}?${filtersIn(url)}`, url), query), {
    ...options,
    accept: "application/json",
    readErrors: (status) => status === 400 || status === 429,
  });
  if (reply.status >= 400) throw refusalOf(reply);

  const { results, total_count } = asObject(reply.json());
  const total = asNumber(total_count);
  if (!Array.isArray(results) || total === undefined)
    throw unexpectedReply(message("harvesters.opendatasoft.notAList"));
  return { entries: entriesOf(results, idOf), total, sourceTime: clockOf(reply) };
}

/** The same records in one reply, which has no cap. It is too large to hold, so they are given as they arrive. */
export async function* exportCatalog(
  { http, url }: { http: HttpClient; url: string },
  where: string | undefined,
): AsyncGenerator<Entry<JsonObject>[]> {
  const address = withQuery(new URL(`${EXPORT}?${filtersIn(url)}`, url), { where });
  const { body } = await http.stream(address, { accept: "application/json" });
  const splitter = new RecordSplitter();
  const records: unknown[] = [];
  for await (const chunk of body) {
    for (const { bytes } of splitter.write(chunk)) records.push(parseJson(decodeReply(bytes)));
    if (records.length >= BATCH_SIZE) yield entriesOf(records.splice(0), idOf);
  }
  yield entriesOf(records, idOf);
}

/** The portal says in the body what is wrong with a query, and when a quota is renewed. A gateway does not. */
function refusalOf(reply: HttpResponse): SourceError {
  const { status } = reply;
  const body = reply.headers.get("content-type")?.includes("json") ? asObject(reply.json()) : {};
  const [said, time] = [asText(body.message)?.slice(0, 200), asText(body.reset_time)];
  if (status === 400 && said) {
    const words = message("harvesters.opendatasoft.refused", { said });
    return new SourceError("rejected", words, { status, remedy: "settings" });
  }
  if (!time) return statusFailure(new URL(reply.url), status);
  const words = message("harvesters.opendatasoft.quotaSpent", { time });
  const advice = message("harvesters.opendatasoft.addKey");
  return new SourceError("rate-limited", words, { status, advice });
}
