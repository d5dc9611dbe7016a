import { statusFailure } from "../../http/failures";
import { withQuery } from "../../http/query";
import type { HttpClient, HttpResponse, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { asNumber, asObject, asText, type JsonObject } from "../shared/loose-json";
import type { Listed } from "../shared/paging";
import { clockOf } from "../shared/source-clock";
import { DATASETS, filtersIn } from "./addresses";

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
  // The name in a dataset's address can be edited, and its uid cannot.
  const entries = entriesOf(results, (dataset) => dataset.dataset_uid ?? dataset.dataset_id);
  return { entries, total, sourceTime: clockOf(reply) };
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
