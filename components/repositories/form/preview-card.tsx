import { Eye } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { Preview } from "@/lib/model/repository/discovery";
import { PreviewResult } from "../preview-result";
import type { FormValues } from "./values";

export function PreviewCard({
  values,
  savedId,
}: {
  values: FormValues;
  savedId: string | undefined;
}): ReactNode {
  const t = useTranslations();
  const { url, protocol, options, credentials } = values;
  const request = {
    url,
    protocol,
    options,
    credentials,
    repositoryId: credentials === undefined ? savedId : undefined,
  };
  const preview = useAction((body: typeof request) => api.post<Preview>("/discovery/preview", body));
  const isCurrent = JSON.stringify(preview.variables) === JSON.stringify(request);

  function content(): ReactNode {
    if (preview.isPending) return <LoadingState label={t("repositories.preview.readingSource")} />;
    if (isCurrent && preview.error) return <ErrorState error={preview.error} />;
    if (isCurrent && preview.data) return <PreviewResult preview={preview.data} />;
    return (
      <EmptyState icon={Eye} title={t("repositories.preview.emptyTitle")}>
        {url && protocol ? t("repositories.preview.emptyText") : t("repositories.preview.needsSource")}
      </EmptyState>
    );
  }

  return (
    <Card
      flush
      title={t("repositories.preview.sample")}
      actions={
        <Button
          size="sm"
          busy={preview.isPending}
          disabled={!url || !protocol}
          onClick={() => preview.mutate(request)}
        >
          {t("staff.preview")}
        </Button>
      }
    >
      {content()}
    </Card>
  );
}
