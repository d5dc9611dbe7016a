import { useMutation } from "@tanstack/react-query";
import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import type { Preview } from "@/lib/model/discovery";
import { PreviewResult } from "../preview-result";
import type { FormValues } from "./values";

export function PreviewCard({
  values,
  savedId,
}: {
  values: FormValues;
  savedId: string | undefined;
}): ReactNode {
  const { url, protocol, options, credentials } = values;
  const request = {
    url,
    protocol,
    options,
    credentials,
    repositoryId: credentials === undefined ? savedId : undefined,
  };
  const preview = useMutation({
    mutationFn: (body: typeof request) => api.post<Preview>("/discovery/preview", body),
  });
  const isCurrent = JSON.stringify(preview.variables) === JSON.stringify(request);

  function content(): ReactNode {
    if (preview.isPending) return <LoadingState label="Reading the source" />;
    if (isCurrent && preview.error) return <ErrorState error={preview.error} />;
    if (isCurrent && preview.data) return <PreviewResult preview={preview.data} />;
    return (
      <EmptyState icon={Eye} title="See what would be harvested">
        {url && protocol
          ? "Preview reads the first 20 datasets with these settings, and saves nothing."
          : "Enter the URL and detect or choose its protocol first."}
      </EmptyState>
    );
  }

  return (
    <Card
      flush
      title="Sample"
      actions={
        <Button
          size="sm"
          busy={preview.isPending}
          disabled={!url || !protocol}
          onClick={() => preview.mutate(request)}
        >
          Preview
        </Button>
      }
    >
      {content()}
    </Card>
  );
}
