import { Building2, CalendarDays, type LucideIcon, Scale } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { searchUrl } from "@/components/search/search-url";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { withQuery } from "@/lib/client/api";
import { formatPeriod } from "@/lib/client/format-period";
import { licenseLabel } from "@/lib/model/dataset-labels";
import type { DatasetView } from "@/lib/model/dataset-view";
import { languageName, type Wording } from "@/lib/model/languages";
import { ExternalLink } from "./external-link";

interface DatasetHeaderProps {
  dataset: DatasetView;
  wording: Wording;
  wordings: Wording[];
  badge?: ReactNode;
}

/** No translation has this tag, so asking for it gives the source's own wording. */
const ORIGINAL = "original";

export function DatasetHeader({ dataset, wording, wordings, badge }: DatasetHeaderProps): ReactNode {
  const publisher = dataset.publisher?.name;
  const date = dataset.modified ?? dataset.issued;
  const license = dataset.license?.title ?? licenseLabel(dataset);
  const languages = wordings.map(({ language }) => ({
    value: language ?? ORIGINAL,
    label: language ? languageName(language) : "Original",
    href: withQuery(`/datasets/${dataset.id}`, { lang: language ?? ORIGINAL }),
  }));

  return (
    <PageHeader
      back={{ href: "/", label: "All datasets" }}
      title={<bdi lang={wording.language}>{wording.title}</bdi>}
      badge={badge}
      description={
        <div className="mt-2 flex flex-wrap gap-x-5 gap-y-1.5 text-sm">
          {publisher && (
            <Fact icon={Building2}>
              <Link href={searchUrl({ publisher: [publisher] })} prefetch={false} className="link">
                {publisher}
              </Link>
            </Fact>
          )}
          {date && <Fact icon={CalendarDays}>Updated {formatPeriod(date)}</Fact>}
          {license && (
            <Fact icon={Scale}>
              <ExternalLink href={dataset.license?.url}>{license}</ExternalLink>
            </Fact>
          )}
        </div>
      }
      actions={
        languages.length > 1 && (
          <Tabs label="Language" variant="pills" tabs={languages} value={wording.language ?? ORIGINAL} />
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
