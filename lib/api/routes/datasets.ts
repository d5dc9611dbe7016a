import { z } from "zod";
import { getDataset } from "@/lib/catalog/browse/get-dataset";
import { getOriginal } from "@/lib/catalog/browse/get-original";
import { getRevision, listRevisions } from "@/lib/catalog/browse/revisions";
import { searchDatasets } from "@/lib/catalog/browse/search-datasets";
import { tablesOfDataset } from "@/lib/datastore/served-table";
import {
  ByRevision,
  DatasetView,
  GetOriginal,
  ListRevisions,
  RevisionDetail,
  RevisionSummary,
} from "@/lib/model/dataset/view";
import { ById, listOf } from "@/lib/model/paging";
import { SearchQuery, SearchResults } from "@/lib/model/search/search";
import { TableSummary } from "@/lib/model/table/table";
import { route, type Route } from "../route";

/** A source's XML or HTML would otherwise be able to run scripts as this site. */
const INERT_TEXT = {
  "content-type": "text/plain; charset=utf-8",
  "x-content-type-options": "nosniff",
  "content-security-policy": "default-src 'none'; sandbox",
};

export const datasetRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/datasets",
      summary: "Search the published datasets",
      access: "public",
      input: SearchQuery,
      output: SearchResults,
    },
    (actor, query, { headers }) =>
      searchDatasets(actor, { ...query, lang: query.lang ?? headers.get("accept-language") ?? undefined }),
  ),
  route(
    {
      method: "GET",
      path: "/datasets/{id}",
      summary: "Read a dataset; a withdrawn one answers 410",
      access: "public",
      input: ById,
      output: DatasetView.extend({ tables: z.array(TableSummary) }),
    },
    async (actor, { id }) => ({
      ...(await getDataset(actor, { id })),
      tables: await tablesOfDataset(actor, id),
    }),
  ),
  route(
    {
      method: "GET",
      path: "/datasets/{id}/revisions",
      summary: "List a dataset's revisions, newest first",
      access: "public",
      input: ListRevisions,
      output: listOf(RevisionSummary),
    },
    listRevisions,
  ),
  route(
    {
      method: "GET",
      path: "/datasets/{id}/revisions/{revisionId}",
      summary: "Read a revision, and how it differs from the one before",
      access: "public",
      input: ByRevision,
      output: RevisionDetail,
    },
    getRevision,
  ),
  route(
    {
      method: "GET",
      path: "/datasets/{id}/original",
      summary: "Read the source's own record as plain text; X-Original-Type gives its media type",
      access: "public",
      input: GetOriginal,
      output: "text/plain",
    },
    async (actor, input) => {
      const { text, mediaType } = await getOriginal(actor, input);
      return new Response(text, { headers: { ...INERT_TEXT, "x-original-type": mediaType } });
    },
  ),
];
