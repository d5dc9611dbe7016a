import { Readable } from "node:stream";
import { z } from "zod";
import {
  getDictionary,
  getSiteDictionary,
  setDictionary,
  setSiteDictionary,
} from "@/lib/datastore/dictionary/edit-dictionary";
import { getTable, listTables } from "@/lib/datastore/list-tables";
import { acceptTables, chooseReading, dropTables, reimportTables } from "@/lib/datastore/manage-tables";
import { sendDownload } from "@/lib/datastore/query/download";
import { rejectedRows } from "@/lib/datastore/rejected-rows";
import { createDataset, listSubmissions, reviseDataset } from "@/lib/datastore/uploads/hand-made-datasets";
import { readUpload, receiveUpload } from "@/lib/datastore/uploads/uploads";
import {
  CreateDataset,
  NewUpload,
  ReviseDataset,
  SubmittedDataset,
  UnpublishedDataset,
  UploadView,
} from "@/lib/model/dataset/hand-made";
import { ById, listOf, Paging } from "@/lib/model/paging";
import {
  ChooseReading,
  TableFilter,
  TableList,
  TablesChanged,
  TableSelection,
} from "@/lib/model/table/admin";
import { DictionaryInput, DictionaryView, TableDictionaryView } from "@/lib/model/table/dictionary";
import { TableView } from "@/lib/model/table/table";
import { callerOf } from "../caller";
import { editRoute, route, type Route } from "../route";

const managingRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/tables",
      summary: "List your CSV files and how their imports stand",
      access: "table.manage",
      input: TableFilter,
      output: TableList,
    },
    listTables,
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}",
      summary: "Read a table's state, columns and log",
      access: "table.manage",
      input: ById,
      output: TableView,
    },
    getTable,
  ),
  editRoute(
    {
      method: "POST",
      path: "/tables/reimport",
      summary: "Download and import files again",
      access: "table.manage",
      input: TableSelection,
      output: TablesChanged,
      status: 202,
    },
    reimportTables,
  ),
  editRoute(
    {
      method: "POST",
      path: "/tables/reading",
      summary: "Choose the encoding, separator or header row of files",
      access: "table.manage",
      input: ChooseReading,
      output: TablesChanged,
      status: 202,
    },
    chooseReading,
  ),
  editRoute(
    {
      method: "POST",
      path: "/tables/accept",
      summary: "Publish the versions of tables that were held",
      access: "table.manage",
      input: TableSelection,
      output: TablesChanged,
    },
    acceptTables,
  ),
  editRoute(
    {
      method: "POST",
      path: "/tables/drop",
      summary: "Drop tables",
      access: "table.manage",
      input: TableSelection,
      output: TablesChanged,
    },
    dropTables,
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}/rejected",
      summary: "Download the rows that were set aside",
      access: "public",
      input: ById,
      output: "text/csv",
    },
    async (actor, input, request) => sendDownload(await rejectedRows(actor, input), callerOf(actor, request)),
  ),
];

function saved({ etag }: { etag: string }): Response {
  return new Response(null, { status: 204, headers: { etag } });
}

const dictionaryRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/tables/{id}/dictionary",
      summary: "Read the data dictionary that applies to a table",
      access: "table.manage",
      input: ById,
      output: TableDictionaryView,
    },
    getDictionary,
  ),
  editRoute(
    {
      method: "PUT",
      path: "/tables/{id}/dictionary",
      summary: "Give a table its own data dictionary",
      access: "table.manage",
      input: DictionaryInput.extend(ById.shape),
    },
    (actor, input, ifMatch) => setDictionary(actor, input, ifMatch).then(saved),
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/tables/{id}/dictionary",
      summary: "Remove a table's own data dictionary",
      access: "table.manage",
      input: ById,
    },
    (actor, input, ifMatch) => setDictionary(actor, input, ifMatch).then(saved),
  ),
  route(
    {
      method: "GET",
      path: "/datastore/dictionary",
      summary: "Read the site's data dictionary",
      access: "table.manage",
      input: z.object({}),
      output: DictionaryView,
    },
    getSiteDictionary,
  ),
  editRoute(
    {
      method: "PUT",
      path: "/datastore/dictionary",
      summary: "Set the site's data dictionary",
      access: "site.configure",
      input: DictionaryInput,
    },
    (actor, input, ifMatch) => setSiteDictionary(actor, input, ifMatch).then(saved),
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/datastore/dictionary",
      summary: "Remove the site's data dictionary",
      access: "site.configure",
      input: z.object({}),
    },
    (actor, _input, ifMatch) => setSiteDictionary(actor, {}, ifMatch).then(saved),
  ),
];

const handMadeRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/submissions",
      summary: "List your hand-made datasets that wait for approval or were rejected",
      access: "dataset.submit",
      input: Paging,
      output: listOf(UnpublishedDataset),
    },
    listSubmissions,
  ),
  route(
    {
      method: "POST",
      path: "/datasets",
      summary: "Create a dataset from CSV links or uploads",
      access: "dataset.submit",
      input: CreateDataset,
      output: SubmittedDataset,
      status: 201,
    },
    createDataset,
  ),
  editRoute(
    {
      method: "PUT",
      path: "/datasets/{id}",
      summary: "Replace a dataset that was made by hand",
      access: "dataset.submit",
      input: ReviseDataset,
      output: SubmittedDataset,
    },
    reviseDataset,
  ),
  route(
    {
      method: "POST",
      path: "/uploads",
      summary: "Upload a CSV file for a dataset",
      access: "dataset.submit",
      input: NewUpload,
      output: UploadView,
      rawBody: "text/csv",
      status: 201,
    },
    (actor, input, { body, headers, signal }) =>
      receiveUpload(actor, input, {
        body: (body as AsyncIterable<Uint8Array> | null) ?? Readable.from([]),
        size: Number(headers.get("content-length")) || undefined,
        signal,
      }),
  ),
  route(
    {
      method: "GET",
      path: "/uploads/{id}/{fileName}",
      summary: "Download an uploaded file",
      access: "public",
      input: ById.extend({ fileName: z.string() }),
      output: "text/csv",
    },
    async (actor, input, request) => {
      const response = await sendDownload(await readUpload(actor, input), callerOf(actor, request));
      // The bytes are the publisher's own, in whatever encoding they saved.
      response.headers.set("content-type", "text/csv");
      return response;
    },
  ),
];

export const tableRoutes: Route[] = [...managingRoutes, ...dictionaryRoutes, ...handMadeRoutes];
