import { expect, test } from "vitest";
import { GET as dump } from "@/app/datastore/dump/[id]/route";
import { dispatchDkan } from "@/lib/api/dkan/dispatch";
import { toCkanFailure } from "@/lib/model/ckan-action";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { servedTable } from "@/test/support/parquet-table";
import { importCsv } from "@/test/support/tables";
import { datastoreActions } from "../compat/ckan-actions";

useDatabase();

test("every way to a table's rows is open only while its dataset is published, even to an administrator", async () => {
  const admin = await createCaller("admin");
  const [dataset] = await seedDatasets(await createRepository({ review: "all" }), [{ title: "Salaries" }]);
  const { id } = await servedTable({ n: "integer" }, [[1]], { datasetKey: dataset.key, position: 1 });
  const { id: open } = await servedTable({ n: "integer" }, [[1]]);

  const request = (path: string, body?: object) =>
    new Request(`http://127.0.0.1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${admin.token}` },
      body: JSON.stringify(body),
    });
  const dkan = (path: string, body?: object) => dispatchDkan(request(`/api/1/datastore${path}`, body));
  const ckan = (action: string) =>
    datastoreActions[action]({ id }, { client: "visitor" }).then(() => ({ status: 200 }), toCkanFailure);
  const join = {
    resources: [{ id: open }, { id, alias: "s" }],
    joins: [{ resource: "s", condition: { property: "n", value: { resource: "s", property: "n" } } }],
  };
  const ways = () => [
    ...["rows", "download", "summary", "chart?by=n"].map((part) => api(admin, `GET /tables/${id}/${part}`)),
    ...[`/query/${id}`, `/query/${dataset.id}/1`].flatMap((path) => [
      dkan(path),
      dkan(`${path}/download?format=csv`),
    ]),
    dkan("/query", join),
    dkan("/sql", { query: `[SELECT * FROM ${id}];` }),
    dkan(`/imports/${id}`),
    ckan("datastore_search"),
    ckan("datastore_info"),
    dump(request("/"), { params: Promise.resolve({ id }) }),
  ];
  const statuses = async () => new Set((await Promise.all(ways())).map(({ status }) => status));
  const listed = async () =>
    (await datastoreActions.datastore_search({ id: "_table_metadata" }, { client: "visitor" })).total;

  expect([await statuses(), await listed()]).toEqual([new Set([404]), 0]);
  await api(admin, "POST /datasets/approve", { ids: [dataset.id] });
  expect([await statuses(), await listed()]).toEqual([new Set([200]), 1]);
  expect((await dkan(`/query/${dataset.id}/0`)).status).toBe(404);
  await api(admin, `POST /datasets/${dataset.id}/takedown`, { reason: "Personal data" });
  expect([await statuses(), await listed()]).toEqual([new Set([404]), 0]);
});

test("a table from the command line is in no list but an administrator's, and answers to its id", async () => {
  const { id } = await importCsv("name,salary\nAda,1\n");
  const publisher = await createCaller("publisher");
  const request = new Request("http://127.0.0.1/api/1/datastore/imports", {
    headers: { authorization: `Bearer ${publisher.token}` },
  });
  const search = (parameters: object) =>
    datastoreActions.datastore_search({ ...parameters }, { client: "visitor" });

  const lists = [
    await search({ id: "_table_metadata" }),
    await (await dispatchDkan(request)).json(),
    (await api(publisher, "GET /tables")).body,
  ];
  expect(JSON.stringify(lists)).not.toContain(id);
  expect(await search({ id })).toMatchObject({ total: 1 });
  expect(await search({ id: "_table_metadata", filters: { name: id } })).toMatchObject({ total: 1 });
});
