import { Download } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { API_ROOT } from "@/lib/api/dispatcher";
import { MAX_JSON_BYTES, MAX_JSON_DEPTH } from "@/lib/api/read-body";
import { routeGroups } from "@/lib/api/routes";
import { withQuery } from "@/lib/client/api";
import { config } from "@/lib/config";
import { OperationDetails } from "./operation";

export const metadata: Metadata = { title: "API" };

export default async function ApiDocsPage({
  searchParams,
}: {
  searchParams: Promise<{ section?: unknown }>;
}): Promise<ReactNode> {
  const { section } = await searchParams;
  const root = config().HARVEST_PUBLIC_URL + API_ROOT;
  const headings = Object.keys(routeGroups);
  const heading = headings.find((name) => name === section) ?? "Datasets";

  return (
    <>
      <PageHeader
        title="API"
        description="Everything that the portal's pages do, a script can do too."
        actions={
          <a href={`${API_ROOT}/openapi.json`} className={buttonClass()}>
            <Download /> OpenAPI 3.1
          </a>
        }
      />
      <div className="space-y-6">
        <Tabs
          label="Sections"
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
        <Card title="Conventions">
          <DescriptionList
            items={[
              ["Address", root],
              [
                "Signing in",
                "Create a token on your account page and send it as “Authorization: Bearer TOKEN”. Public routes need none.",
              ],
              ["Lists", "They are {items, total}. Page through them with limit and offset."],
              [
                "Errors",
                "They are application/problem+json: detail is a sentence, code a stable word, and errors names the fields at fault.",
              ],
              [
                "Limits",
                `A JSON body may hold ${MAX_JSON_BYTES / 2 ** 20} MB, nested ${MAX_JSON_DEPTH} levels deep.`,
              ],
            ]}
          />
        </Card>
      </div>
    </>
  );
}
