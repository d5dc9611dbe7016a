import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { EmptyState, Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import type { QualityReport } from "@/lib/model/repository/repository";

export function QualityCard({ repositoryId }: { repositoryId: string }): ReactNode {
  const t = useTranslations();
  const report = useQuery({
    queryKey: ["repositories", repositoryId, "quality"],
    queryFn: () => api.get<QualityReport>(`/repositories/${repositoryId}/quality`),
  });
  return (
    <Card flush title={t("repositories.quality.title")} description={t("repositories.quality.description")}>
      <Loaded query={report}>
        {({ score, datasets, checks }) =>
          score === null ? (
            <EmptyState title={t("repositories.quality.emptyTitle")}>
              {t("repositories.quality.emptyText")}
            </EmptyState>
          ) : (
            <div className="flex flex-wrap items-center gap-x-8 gap-y-4 p-4 sm:p-5">
              <p className="text-muted text-sm sm:px-3 sm:text-center">
                {t.rich("repositories.quality.score", {
                  large: (words) => (
                    <span className="text-ink block text-5xl font-semibold tracking-tight tabular-nums">
                      {words}
                    </span>
                  ),
                  score,
                })}
              </p>
              <ul className="grow basis-72 space-y-3 text-sm">
                {checks.map(({ id, failing }) => (
                  <li key={id}>
                    <p className="mb-1 flex justify-between gap-3">
                      {t(`repositories.quality.checks.${id}`)}
                      {failing === 0 ? (
                        <span className="text-muted">{t("repositories.quality.allPass")}</span>
                      ) : (
                        <Link
                          href={`/repositories/${repositoryId}?tab=datasets&gap=${id}`}
                          prefetch={false}
                          className="link whitespace-nowrap"
                        >
                          {t("repositories.quality.failing", { count: failing })}
                        </Link>
                      )}
                    </p>
                    <Progress
                      label={t(`repositories.quality.checks.${id}`)}
                      value={datasets - failing}
                      max={datasets}
                      tone="success"
                      className="bg-chart-warning! h-1.5!"
                    />
                  </li>
                ))}
              </ul>
            </div>
          )
        }
      </Loaded>
    </Card>
  );
}
