import { Download } from "lucide-react";
import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { PageHeader } from "@/components/ui/page-header";
import { API_ROOT } from "@/lib/api/dispatcher";
import { MAX_JSON_BYTES, MAX_JSON_DEPTH } from "@/lib/api/read-body";
import { routeGroups } from "@/lib/api/routes";
import { config } from "@/lib/config";
import { OperationDetails } from "./operation";

export const metadata: Metadata = { title: "API" };

const anchorOf = (heading: string): string => heading.toLowerCase().replaceAll(" ", "-");

export default async function ApiDocsPage(): Promise<ReactNode> {
  await connection();
  const root = config().HARVEST_PUBLIC_URL + API_ROOT;
  const groups = Object.entries(routeGroups).filter(([, routes]) => routes.length > 0);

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
      <div className="grid items-start gap-6 lg:grid-cols-[11rem_1fr]">
        <nav
          aria-label="Sections"
          className="flex flex-wrap gap-x-4 gap-y-2 text-sm lg:sticky lg:top-6 lg:flex-col"
        >
          {groups.map(([heading]) => (
            <a key={heading} href={`#${anchorOf(heading)}`} className="title-link">
              {heading}
            </a>
          ))}
        </nav>
        <div className="min-w-0 space-y-6">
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
          {groups.map(([heading, routes]) => (
            <div key={heading} id={anchorOf(heading)} className="scroll-mt-6">
              <Card flush title={heading} className="overflow-hidden">
                <div className="divide-y">
                  {routes.map((route) => (
                    <OperationDetails key={route.method + route.path} route={route} root={root} />
                  ))}
                </div>
              </Card>
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
