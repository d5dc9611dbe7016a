import type { HttpClient } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { probe, wellKnownUrls } from "../shared/urls";
import { withQuery } from "@/lib/http/query";
import { ask, endpointOf } from "./requests";

const PATHS = [
  ...["oai", "oai/request", "server/oai/request", "oai2", "oai2d", "cgi/oai2", "ws/oai"],
  ...["api/oai", "api/oai_pmh/oai", "srv/eng/oaipmh", "catalog/oai"],
];
/** Some repositories have tens of thousands of sets, and someone is waiting. */
const MAX_SET_PAGES = 3;
const MAX_SUGGESTIONS = 3;
const MENTIONS_DATA = /data[\s_-]?sets?|research[\s_-]?data|forschungsdaten|données/i;
const ALL_DATASETS = /^(?:doc-type:researchdata|openaire_data|item_type_3)$/i;

export async function detect({ url, http }: DetectContext): Promise<Candidate[]> {
  const pasted = endpointOf(url);
  // pycsw serves OAI-PMH at its CSW address, under one more parameter.
  const beside = withQuery(pasted, { mode: "oaipmh" }).href;
  const found = await probe([pasted, ...wellKnownUrls(url, PATHS), beside], async (endpoint) => {
    const { answer } = await ask({ http, url: endpoint }, "Identify");
    return {
      url: endpoint,
      title: answer.text("repositoryName"),
      confidence: endpoint === pasted ? 0.98 : 0.7,
    };
  });

  const [best] = found;
  if (!best) return [];
  const set = url.searchParams.get("set");
  return set ? [{ ...best, options: { set } }] : [best, ...(await datasetSets(http, best))];
}

/** A set that holds all the datasets outranks the whole repository; one that only holds some does not. */
async function datasetSets(http: HttpClient, repository: Candidate): Promise<Candidate[]> {
  const suggestions: Candidate[] = [];
  let resumptionToken: string | undefined;
  for (let page = 0; page === 0 || (resumptionToken && page < MAX_SET_PAGES); page++) {
    const reply = await ask({ http, url: repository.url }, "ListSets", { resumptionToken }).catch(
      () => undefined,
    );
    for (const element of reply?.answer.all("set") ?? []) {
      const set = element.text("setSpec");
      const name = element.text("setName") ?? set;
      if (!set || !(ALL_DATASETS.test(set) || MENTIONS_DATA.test(`${set} ${name}`))) continue;
      suggestions.push({
        ...repository,
        confidence: repository.confidence + (ALL_DATASETS.test(set) ? 0.01 : -0.05),
        options: { set },
        note: message("harvesters.oai.onlySet", { name: name ?? set }),
      });
    }
    resumptionToken = reply?.answer.text("resumptionToken");
  }
  return suggestions.sort((a, b) => b.confidence - a.confidence).slice(0, MAX_SUGGESTIONS);
}
