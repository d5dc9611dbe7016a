import { Award, Building2, CalendarDays, Layers, Lock, type LucideIcon, Scale, Server } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { searchUrl } from "@/components/search/search-url";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { withQuery } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { isHighValue } from "@/lib/model/dataset/high-value";
import { licenseLabel } from "@/lib/model/dataset/labels";
import type { LocalisedTexts } from "@/lib/model/dataset/languages";
import type { DatasetView } from "@/lib/model/dataset/view";
import { languageName } from "@/lib/vocabulary/languages";
import { ExternalLink } from "./external-link";

interface DatasetHeaderProps {
  dataset: DatasetView;
  wording: LocalisedTexts;
  wordings: LocalisedTexts[];
  badge?: ReactNode;
}

/** No translation has this tag, so asking for it gives the source's own wording. */
const ORIGINAL = "original";

export function DatasetHeader({ dataset, wording, wordings, badge }: DatasetHeaderProps): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const locale = useLocale();
  const publisher = dataset.publisher?.name;
  const date = dataset.modified ?? dataset.issued;
  const license = licenseLabel(dataset);
  const filesDiffer = dataset.distributions.some((file) => file.license);
  const { accessRights = "public" } = dataset;
  const languages = wordings.map(({ language }) => ({
    value: language ?? ORIGINAL,
    label: language ? languageName(language, locale) : t("dataset.header.original"),
    href: withQuery(`/datasets/${dataset.id}`, { lang: language ?? ORIGINAL }),
  }));

  return (
    <PageHeader
      back={{ href: "/", label: t("dataset.header.allDatasets") }}
      title={<bdi lang={wording.language}>{wording.title}</bdi>}
      badge={badge}
      description={
        <div className="mt-2 flex flex-wrap gap-x-5 gap-y-1.5 text-sm">
          {dataset.kind === "series" && <Fact icon={Layers}>{t("record.kinds.series")}</Fact>}
          {dataset.kind === "service" && <Fact icon={Server}>{t("record.kinds.service")}</Fact>}
          {isHighValue(dataset) && <Fact icon={Award}>{t("record.highValue")}</Fact>}
          {publisher && (
            <Fact icon={Building2}>
              <Link href={searchUrl({ publisher: [publisher] })} prefetch={false} className="link">
                {publisher}
              </Link>
            </Fact>
          )}
          {date && <Fact icon={CalendarDays}>{t("common.updatedOn", { date: format.period(date) })}</Fact>}
          {license ? (
            <Fact icon={Scale}>
              {t.rich("dataset.header.licence", {
                name: license,
                filesDiffer: String(filesDiffer),
                link: (words) => <ExternalLink href={dataset.license?.url}>{words}</ExternalLink>,
              })}
            </Fact>
          ) : (
            filesDiffer && <Fact icon={Scale}>{t("dataset.header.licenceByFile")}</Fact>
          )}
          {accessRights !== "public" && <Fact icon={Lock}>{t(`dataset.header.access.${accessRights}`)}</Fact>}
        </div>
      }
      actions={
        languages.length > 1 && (
          <Tabs
            label={t("dataset.header.language")}
            variant="pills"
            tabs={languages}
            value={wording.language ?? ORIGINAL}
          />
        )
      }
    />
  );
}

function Fact({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <p className="flex min-w-0 gap-1.5">
      <Icon className="mt-0.5 size-4 shrink-0" />
      <span className="min-w-0">{children}</span>
    </p>
  );
}
