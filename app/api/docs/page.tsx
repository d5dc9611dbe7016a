import { Download } from "lucide-react";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { MAX_JSON_BYTES, MAX_JSON_DEPTH } from "@/lib/api/read-body";
import { routeGroups } from "@/lib/api/routes";
import { API_ROOT } from "@/lib/api/v1";
import { withQuery } from "@/lib/client/api";
import { config } from "@/lib/config";
import { OperationDetails } from "./operation";

// eslint-disable-next-line messages/no-bare-text -- a tag of the OpenAPI document
const FIRST_SECTION: keyof typeof routeGroups = "Datasets";

export const generateMetadata = titled((t) => t("apiDocs.title"));

export default async function ApiDocsPage({
  searchParams,
}: {
  searchParams: Promise<{ section?: unknown }>;
}): Promise<ReactNode> {
  const t = await getTranslations();
  const { section } = await searchParams;
  const root = config().HARVEST_PUBLIC_URL + API_ROOT;
  const headings = Object.keys(routeGroups);
  const heading = headings.find((name) => name === section) ?? FIRST_SECTION;

  return (
    <>
      <PageHeader
        title={t("apiDocs.title")}
        description={t("apiDocs.description")}
        actions={
          <a href={`${API_ROOT}/openapi.json`} className={buttonClass()}>
            <Download /> {t("apiDocs.openApi")}
          </a>
        }
      />
      <div className="space-y-6">
        <Tabs
          label={t("apiDocs.sections")}
          variant="pills"
          value={heading}
          tabs={headings.map((value) => ({
            value,
            label: value,
            href: withQuery("/api/docs", { section: value }),
          }))}
        />
        <Card flush title={heading} className="overflow-hidden">
          <div className="divide-y">
            {routeGroups[heading]?.map((route) => (
              <OperationDetails key={route.method + route.path} route={route} root={root} />
            ))}
          </div>
        </Card>
        <Card title={t("apiDocs.conventions")}>
          <DescriptionList
            items={[
              [t("common.address"), root],
              [t("apiDocs.signingIn"), t("apiDocs.signingInText")],
              [t("apiDocs.lists"), t("apiDocs.listsText")],
              [t("apiDocs.errors"), t("apiDocs.errorsText")],
              [
                t("apiDocs.limits"),
                t("apiDocs.limitsText", { megabytes: MAX_JSON_BYTES / 2 ** 20, depth: MAX_JSON_DEPTH }),
              ],
            ]}
          />
        </Card>
      </div>
    </>
  );
}
