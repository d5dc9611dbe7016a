import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { api } from "@/lib/client/api";
import { useUrlState } from "@/lib/client/use-url-state";
import { type FidelityReport, goesNowhere, SAMPLES } from "@/lib/model/repository/fidelity";
import { FidelityTable } from "./fidelity-table";

export function FidelityTab({ repositoryId }: { repositoryId: string }): ReactNode {
  const t = useTranslations();
  const [{ sample }] = useUrlState({ sample: SAMPLES.usual });
  const report = useQuery({
    queryKey: ["repositories", repositoryId, "fidelity", sample],
    queryFn: ({ signal }) =>
      api.get<FidelityReport>(`/repositories/${repositoryId}/fidelity`, { sample }, signal),
    // It is too much work to repeat whenever the reader comes back to the window.
    refetchOnWindowFocus: false,
  });
  return (
    <Card flush title={t("repositories.fidelity.title")} description={t("repositories.fidelity.description")}>
      {report.isLoading && (
        <p className="text-muted px-4 pt-4 text-sm sm:px-5">{t("repositories.fidelity.measuring")}</p>
      )}
      <Loaded query={report}>
        {(data) =>
          data.datasets === 0 ? (
            <EmptyState title={t("repositories.fidelity.emptyTitle")}>
              {t("repositories.fidelity.emptyText")}
            </EmptyState>
          ) : (
            <Report {...data} />
          )
        }
      </Loaded>
    </Card>
  );
}

function Report({ datasets, examined, properties, hasMore }: FidelityReport): ReactNode {
  const t = useTranslations();
  const [{ sample, show }, update] = useUrlState({ sample: SAMPLES.usual, show: "all" });
  const lost = properties.filter(goesNowhere);
  const shown = show === "nowhere" ? lost : properties;
  const most = Math.min(datasets, SAMPLES.largest);
  return (
    <>
      <div className="space-y-3 border-b p-4 text-sm sm:px-5">
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
          <p className="grow basis-72">
            {examined === datasets
              ? t("repositories.fidelity.examinedAll", { count: examined })
              : t("repositories.fidelity.examinedSome", { count: examined, total: datasets })}{" "}
            {hasMore && t("repositories.fidelity.hasMore", { count: properties.length })}
          </p>
          {sample < most && (
            <Button onClick={() => update({ sample: SAMPLES.largest })}>
              {t("repositories.fidelity.examineMore", { count: most, isAll: String(most === datasets) })}
            </Button>
          )}
        </div>
        <Disclosure summary={t("repositories.fidelity.method.title")}>
          <div className="text-muted max-w-3xl space-y-2">
            <p>{t("repositories.fidelity.method.found")}</p>
            <p>{t("repositories.fidelity.method.unclear")}</p>
            <p>{t("repositories.fidelity.method.missing")}</p>
          </div>
        </Disclosure>
        <Tabs
          variant="pills"
          label={t("repositories.fidelity.show")}
          value={show}
          onChange={(value) => update({ show: value })}
          tabs={[
            { value: "all", label: t("repositories.fidelity.all"), count: properties.length },
            { value: "nowhere", label: t("repositories.fidelity.nowhere"), count: lost.length },
          ]}
        />
      </div>
      {shown.length > 0 ? (
        <FidelityTable properties={shown} />
      ) : (
        <EmptyState icon={CircleCheck} title={t("repositories.fidelity.noneLost")} />
      )}
    </>
  );
}
