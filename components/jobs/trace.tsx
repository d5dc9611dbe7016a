import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";

export function Trace({ trace }: { trace: string | null }): ReactNode {
  const t = useTranslations();
  return (
    trace && (
      <Disclosure summary={t("jobs.trace")} className="mt-1">
        <CodeBlock>{trace}</CodeBlock>
      </Disclosure>
    )
  );
}
