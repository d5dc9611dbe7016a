import type { HttpClient } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { NAMESPACES } from "../../vocabulary/namespaces";

export type ContextLoader = (url: string) => Promise<unknown>;

const MAX_CONTEXTS = 20;
const MAX_CONTEXT_BYTES = 2 * 2 ** 20;

const link = (term: string): object => ({ "@id": `${NAMESPACES.hydra}${term}`, "@type": "@id" });

/** The terms that we read from contexts that many feeds name, so that their hosts need not be up. */
const BUNDLED: [RegExp, object][] = [
  [
    /^https?:\/\/schema\.org(?:\/|\/docs\/jsonldcontext\.json(?:ld)?)?$/,
    { "@vocab": NAMESPACES.schema, id: "@id", type: "@type" },
  ],
  [
    /^https?:\/\/www\.w3\.org\/ns\/hydra\/(?:context\.jsonld|core)$/,
    {
      hydra: NAMESPACES.hydra,
      member: link("member"),
      view: link("view"),
      next: link("next"),
      totalItems: "hydra:totalItems",
    },
  ],
];

/** Loads JSON-LD contexts through the guarded client, each once in a run. */
export function contextLoader(http: HttpClient): ContextLoader {
  const loaded = new Map<string, Promise<unknown>>();

  async function fetchContext(url: string): Promise<unknown> {
    const bundled = BUNDLED.find(([pattern]) => pattern.test(url))?.[1];
    if (bundled) return { "@context": bundled };
    if (loaded.size >= MAX_CONTEXTS) {
      const words = message("harvesters.rdf.tooManyContexts", { limit: MAX_CONTEXTS });
      throw new SourceError("too-large", words, { remedy: "source" });
    }
    const accept = "application/ld+json, application/json;q=0.9";
    return (await http.get(url, { accept, maxBytes: MAX_CONTEXT_BYTES })).json();
  }

  return (url) => {
    const context = loaded.get(url) ?? fetchContext(url);
    loaded.set(url, context);
    return context;
  };
}
