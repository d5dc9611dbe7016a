import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { z } from "zod";
import { DatasetHeader } from "@/components/dataset/dataset-header";
import { StaffPanel } from "@/components/dataset/staff-panel";
import { DeadEnd } from "@/components/shell/dead-end";
import { LinkButton } from "@/components/ui/button";
import { Status } from "@/components/ui/status";
import { pageActor } from "@/lib/api/page-actor";
import { schemaOrg } from "@/lib/catalog/present/schema-org";
import { config } from "@/lib/config";
import type { Actor } from "@/lib/model/account/actor";
import { can } from "@/lib/model/account/permissions";
import type { StaffDatasetDetail } from "@/lib/model/dataset/review";
import { truncate } from "@/lib/model/text/clean-text";
import { getStaffDataset } from "@/lib/review/staff-datasets";
import { plainText } from "@/lib/search/text/plain-text";
import { siteSettings } from "@/lib/site/settings";
import { DatasetBody, type Choices } from "./dataset-body";
import { loadDataset } from "./load-dataset";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

const choice = z.string().optional().catch(undefined);
const ChoicesInUrl: z.ZodType<Choices> = z.object({ lang: choice, table: choice, files: choice });

const permanentUrl = (id: string): string => `${config().HARVEST_PUBLIC_URL}/datasets/${id}`;

/** A revision that arrived after the dataset was read is not on this page, so no verdict from it may cover that. */
async function reviewOf(actor: Actor, id: string, readAt: string): Promise<StaffDatasetDetail> {
  const review = await getStaffDataset(actor, { id });
  return { ...review, asOf: review.asOf < readAt ? review.asOf : readAt };
}

export async function generateMetadata({ params, searchParams }: Props): Promise<Metadata> {
  const t = await getTranslations();
  const { id } = await params;
  const loaded = await loadDataset(id, ChoicesInUrl.parse(await searchParams).lang);
  if (loaded === "gone") return { title: t("dataset.gone.title"), robots: "noindex" };
  const { title, description } = loaded.wording;
  return {
    title: truncate(title, 200),
    description: description && truncate(plainText(description), 200),
    alternates: { canonical: permanentUrl(id) },
  };
}

export default async function DatasetPage({ params, searchParams }: Props): Promise<ReactNode> {
  const t = await getTranslations();
  const { id } = await params;
  const choices = ChoicesInUrl.parse(await searchParams);
  const loaded = await loadDataset(id, choices.lang);
  if (loaded === "gone") {
    return (
      <DeadEnd
        title={t("dataset.gone.title")}
        actions={
          <LinkButton variant="primary" href="/">
            {t("common.searchCatalog")}
          </LinkButton>
        }
      >
        {t("dataset.gone.text")}
      </DeadEnd>
    );
  }

  const { dataset, wording, readAt } = loaded;
  const [actor, site] = await Promise.all([pageActor(), siteSettings()]);
  const review = dataset.staff && (await reviewOf(actor, id, readAt));
  const catalog = { name: site.catalogTitle, url: config().HARVEST_PUBLIC_URL };

  return (
    <article>
      <DatasetHeader
        {...loaded}
        badge={review && <Status status={review.takenDown ? "taken-down" : dataset.status} />}
      />
      {review && (
        <StaffPanel
          dataset={dataset}
          review={review}
          mayDecide={can(actor, "dataset.decide", review.organisationId)}
        />
      )}
      <DatasetBody {...loaded} choices={choices} />
      {dataset.status === "published" && (
        <script
          type="application/ld+json"
          dangerouslySetInnerHTML={{
            __html: schemaOrg(dataset, wording, { url: permanentUrl(id), catalog }),
          }}
        />
      )}
    </article>
  );
}
