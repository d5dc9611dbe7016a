"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/permissions";
import { Notice } from "@/components/ui/notice";

interface Health {
  worker?: { alive: boolean };
}

export function WorkerBanner(): ReactNode {
  const t = useTranslations();
  const can = useCan();
  const { data } = useQuery({
    queryKey: ["health"],
    queryFn: async ({ signal }): Promise<Health> => (await fetch("/api/health", { signal })).json(),
    refetchInterval: ({ state }) => (state.data?.worker?.alive === false ? 5000 : 30_000),
  });
  if (data?.worker?.alive !== false) return null;

  return (
    <Notice tone="warning" title={t("signedIn.noWorker.title")} className="mb-6">
      {t("signedIn.noWorker.text")}{" "}
      {can("site.diagnose") ? (
        <>{t.rich("signedIn.noWorker.startOne", { code: (words) => <code>{words}</code> })}</>
      ) : (
        t("signedIn.noWorker.tellAdministrator")
      )}
    </Notice>
  );
}
