import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { EmptyState, Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { plural } from "@/lib/client/format";
import type { QualityReport } from "@/lib/model/repository";

export function QualityCard({ repositoryId }: { repositoryId: string }): ReactNode {
  const report = useQuery({
    queryKey: ["repositories", repositoryId, "quality"],
    queryFn: () => api.get<QualityReport>(`/repositories/${repositoryId}/quality`),
  });
  return (
    <Card
      flush
      title="Metadata quality"
      description="The share of six checks that its datasets pass, with the commonest gap first."
    >
      <Loaded query={report}>
        {({ score, datasets, checks }) =>
          score === null ? (
            <EmptyState title="No datasets to judge">The report appears after the first harvest.</EmptyState>
          ) : (
            <div className="flex flex-wrap items-center gap-x-8 gap-y-4 p-4 sm:p-5">
              <p className="text-muted text-sm sm:px-3 sm:text-center">
                <span className="text-ink block text-5xl font-semibold tracking-tight tabular-nums">
                  {score}
                </span>{" "}
                out of 100
              </p>
              <ul className="grow basis-72 space-y-3 text-sm">
                {checks.map(({ id, label, failing }) => (
                  <li key={id}>
                    <p className="mb-1 flex justify-between gap-3">
                      {label}
                      {failing === 0 ? (
                        <span className="text-muted">All do</span>
                      ) : (
                        <Link
                          href={`/repositories/${repositoryId}?tab=datasets&gap=${id}`}
                          prefetch={false}
                          className="link whitespace-nowrap"
                        >
                          {plural(failing, "does not", "do not")}
                        </Link>
                      )}
                    </p>
                    <Progress
                      label={label}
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
