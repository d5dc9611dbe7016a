import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { Translate } from "@/lib/client/translate";

/** The `generateMetadata` of a page whose title is the same at every address. */
export function titled(title: (t: Translate) => string, rest: Metadata = {}): () => Promise<Metadata> {
  return async () => ({ title: title(await getTranslations()), ...rest });
}
