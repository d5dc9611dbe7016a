import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import type { Service } from "@/lib/model/dataset/dataset";
import { wordFor } from "./code-words";
import { ExternalLink } from "./external-link";

export function ServiceCard({
  service: { type, endpointUrl, endpointDescription },
}: {
  service: Service;
}): ReactNode {
  const t = useTranslations();
  if (!type && !endpointUrl && !endpointDescription) return null;
  return (
    <Card title={t("record.service.title")}>
      <DescriptionList
        items={[
          [t("record.service.type"), type && wordFor(type)],
          [t("record.service.endpoint"), endpointUrl && <ExternalLink href={endpointUrl} />],
          [
            t("record.service.description"),
            endpointDescription && <ExternalLink href={endpointDescription} />,
          ],
        ]}
      />
    </Card>
  );
}
