import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { Concept } from "@/lib/model/dataset/dataset";
import { NamedLink, ReferenceLink } from "./named-link";
import { listOf } from "./short-list";

/** Which list each keyword is from, and where it is defined. */
export function ThesaurusTerms({ concepts }: { concepts: Concept[] }): ReactNode {
  const t = useTranslations();
  const byScheme = new Map<string, Concept[]>();
  for (const concept of concepts) {
    const name = concept.scheme?.title ?? concept.scheme?.url ?? "";
    const terms = byScheme.get(name) ?? [];
    terms.push(concept);
    byScheme.set(name, terms);
  }
  return (
    <Disclosure summary={t("terms.fields.concepts")} className="mt-4">
      <div className="space-y-3 text-sm wrap-anywhere">
        {[...byScheme].map(([name, terms]) => (
          <div key={name}>
            <h3 className="mb-1 font-medium">
              {terms[0]?.scheme ? <ReferenceLink reference={terms[0].scheme} /> : t("record.otherTerms")}
            </h3>
            <div className="border-l pl-3">
              {listOf(terms, ({ label, uri }) => (
                <NamedLink name={uri}>{label}</NamedLink>
              ))}
            </div>
          </div>
        ))}
      </div>
    </Disclosure>
  );
}
