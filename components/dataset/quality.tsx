import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { Disclosure } from "@/components/ui/disclosure";
import type { Conformance, DatasetDocument } from "@/lib/model/dataset/dataset";
import { truncate } from "@/lib/model/text/clean-text";
import { durationInWords } from "./code-words";
import { NamedLink, ReferenceLink } from "./named-link";
import { listOf } from "./short-list";

const LINEAGE_AT_FIRST = 700;
const LONGEST_LINEAGE = 100_000;
const OGC_SYSTEM = /^https?:\/\/www\.opengis\.net\/def\/crs\/(\w+)\/[\d.]+\/(\w+)$/;
const TONES = { passed: "success", failed: "warning", untested: "neutral" } as const;

export function Quality({ dataset }: { dataset: DatasetDocument }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { lineage, conformsTo, resolution: { metres, scale, duration } = {}, referenceSystems } = dataset;
  const resolution = [
    scale && t("record.quality.scale", { scale }),
    metres && t("record.quality.metres", { metres }),
    duration && t("record.quality.step", { duration: durationInWords(duration, locale) }),
  ];
  const items: [string, ReactNode][] = [
    [t("terms.fields.lineage"), lineage && <Lineage text={lineage} />],
    [t("terms.fields.conformsTo"), listOf(conformsTo, (standard) => <Standard standard={standard} />)],
    [t("terms.fields.resolution"), resolution.filter(Boolean).join(" · ")],
    [
      t("terms.fields.referenceSystems"),
      listOf(referenceSystems, (name) => (
        <NamedLink name={name}>{name.replace(OGC_SYSTEM, "$1:$2")}</NamedLink>
      )),
    ],
  ];
  if (!items.some(([, value]) => value)) return null;
  return (
    <Card title={t("record.quality.title")}>
      <DescriptionList items={items} />
    </Card>
  );
}

function Lineage({ text }: { text: string }): ReactNode {
  const t = useTranslations();
  const paragraph = (longest: number, className = ""): ReactNode => (
    <p dir="auto" className={`whitespace-pre-line ${className}`}>
      {truncate(text, longest)}
    </p>
  );
  if (text.length <= LINEAGE_AT_FIRST) return paragraph(LINEAGE_AT_FIRST);
  return (
    <div className="group">
      {paragraph(LINEAGE_AT_FIRST, "mb-1.5 group-has-[details[open]]:hidden")}
      <Disclosure summary={t("record.quality.wholeLineage")}>{paragraph(LONGEST_LINEAGE)}</Disclosure>
    </div>
  );
}

function Standard({ standard }: { standard: Conformance }): ReactNode {
  const t = useTranslations();
  const result = standard.result ?? "passed";
  return (
    <>
      <ReferenceLink reference={standard} />{" "}
      <Badge tone={TONES[result]}>{t(`record.quality.results.${result}`)}</Badge>
    </>
  );
}
