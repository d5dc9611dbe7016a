import { message, sentences } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, isObject } from "../shared/loose-json";
import { asNative } from "./legacy-shape";
import { isUnscoped, pageOf, type Scope, scopeOf } from "./scope";
import { NATIVE, searchScope } from "./search";
import { communitiesOf } from "./to-dataset";

const MAX_SUGGESTIONS = 3;

export async function detect({ url, http }: DetectContext): Promise<Candidate[]> {
  const scope = scopeOf(url);
  const { body } = await searchScope(http, scope, { query: { size: 1 } });
  const { hits, total } = asObject(body.hits);
  if (!Array.isArray(hits) || asNumber(total) === undefined || !isObject(body.links)) return [];
  // Invenio's older framework has the same envelope, around records of each site's own design.
  if (!hits.map(asObject).every((hit) => hit.parent ?? hit.conceptrecid)) return [];

  const id = /\/records?\/([\w-]+)|\/zenodo\.(\d+)$/.exec(url.pathname)?.slice(1).join("");
  if (!id || scope.community) return [candidate(scope)];

  // A dataset's page stands for its site, and on Zenodo for its communities.
  const record = await getObject(http, `${scope.origin}/api/records/${id}`, { accept: NATIVE }).catch(
    () => undefined,
  );
  const communities = communitiesOf(asNative(record?.body ?? {}), scope.origin)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ id: community, title }) => ({ ...candidate({ origin: scope.origin, community }), title }));
  return isUnscoped(scope) && communities.length > 0 ? communities : [candidate(scope), ...communities];
}

function candidate(scope: Scope): Candidate {
  const note = isUnscoped(scope)
    ? message("harvesters.invenio.noScope")
    : message("harvesters.invenio.richer");
  return {
    url: pageOf(scope),
    confidence: 0.96,
    note: scope.community ? sentences(message("harvesters.invenio.onlyCommunity"), note) : note,
  };
}
