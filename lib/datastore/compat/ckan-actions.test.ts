import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { parseStringPromise } from "xml2js";
import { GET } from "@/app/datastore/dump/[id]/route";
import { toCkanFailure } from "@/lib/model/ckan-action";
import { AppError } from "@/lib/model/errors";
import { useDatabase } from "@/test/support/database";
import { servedTable } from "@/test/support/parquet-table";
import { datastoreActions } from "./ckan-actions";
import { textSearch } from "./ckan/text-search";

useDatabase();

let id: string;
beforeAll(async () => {
  ({ id } = await servedTable(
    {
      site_name: { type: "string", header: "Site, name", title: "Site", description: "As signposted" },
      notes: "string",
      notes_2: { type: "string", header: "notes", title: "notes" },
      spaces: "integer",
      seen: { type: "datetime", utc: true },
    },
    [
      ["Mill Lane", "Parking <free>", null, 40, "2024-03-01 10:00:00"],
      ["City Park", "parks & cafés", null, null, null],
      ["Sparks", "=1+1", "x", 7, "2024-03-02 09:30:00.123456"],
      ["Mill Road", null, null, 40, null],
    ],
  ));
});

const act = (action: string, parameters: object) =>
  datastoreActions[action](parameters, { client: "visitor" }).catch(toCkanFailure);
const search = (parameters: object) => act("datastore_search", { resource_id: id, ...parameters });

test("a search has CKAN's shape, with columns under their headers", async () => {
  const result = await search({ limit: "1", offset: "2" });
  expect(result).toMatchObject({
    resource_id: id,
    limit: 1,
    offset: 2,
    total: 4,
    total_was_estimated: false,
  });
  expect(result.records).toEqual([
    {
      _id: 3,
      "Site, name": "Sparks",
      notes: "=1+1",
      notes_2: "x",
      spaces: 7,
      seen: "2024-03-02T09:30:00.123456",
    },
  ]);
  expect(result.fields.slice(0, 3)).toEqual([
    { id: "_id", type: "int" },
    { id: "Site, name", type: "text", info: { label: "Site", notes: "As signposted", type_override: "" } },
    { id: "notes", type: "text" },
  ]);
  const link = `/api/3/action/datastore_search?resource_id=${id}&limit=1`;
  expect(result._links).toEqual({ start: link, next: `${link}&offset=3`, prev: `${link}&offset=1` });
  expect(await search({ limit: 99_999 })).toMatchObject({ limit: 32_000 });
  expect(await search({ include_total: "False" })).not.toHaveProperty("total");
});

test.each([
  [{ filters: '{"spaces": 40}' }, [1, 4]],
  [{ filters: { site_name: ["Sparks", "City Park"], spaces: null } }, [2]],
  [{ filters: { spaces: { gt: 5, lte: "7" } } }, [3]],
  [{ filters: [{ _id: 1 }, { $or: [{ spaces: 7 }] }] }, [1, 3]],
  [{ filters: { seen: "2024-03-02T10:30:00.123456+01:00" } }, [3]],
  [{ q: "park" }, [2, 1]],
  [{ q: "park", language: "simple" }, [2]],
  [{ q: "the cafes in cities" }, [2]],
  [{ q: "40 mill" }, [1, 4]],
  [{ q: '{"notes": "parked"}' }, [1, 2]],
  [{ full_text: "mill", q: { notes: "free" } }, [1]],
  [{ q: "(mill & !road) | spa:*", plain: "false", sort: "_id" }, [1, 3]],
  [{ sort: "spaces desc" }, [2, 1, 4, 3]],
  [{ sort: 'spaces DESC nulls last, "Site, name" desc' }, [4, 1, 3, 2]],
])("%j", async (parameters, ids) => {
  expect((await search(parameters)).records.map(({ _id }) => _id)).toEqual(ids);
});

test("chooses fields, distinct rows and the form of the records", async () => {
  expect(await search({ fields: "spaces", distinct: "true", records_format: "lists" })).toMatchObject({
    records: [[7], [40], [null]],
    total: 3,
  });
  expect((await search({ fields: ["_id", "notes"], records_format: "csv", offset: 2 })).records).toBe(
    `3,"'=1+1"\n4,\n`,
  );
  expect((await search({ q: "park" })).fields.at(-1)).toEqual({ id: "rank", type: "float" });
  expect((await search({ limit: 2, include_next_page: true })).next_page).toEqual({ _id: { gt: 2 } });
});

test.each([
  [{ resource_id: undefined }, "resource_id"],
  [{ filter: "{}" }, "filter"],
  [{ filters: "{nonsense" }, "filters"],
  [{ filters: { missing: 1 } }, "filters"],
  [{ filters: `${"[".repeat(5000)}${"]".repeat(5000)}` }, "filters"],
  [{ filters: { spaces: "many" } }, "query"],
  [{ fields: "missing" }, "fields"],
  [{ sort: "spaces; DROP TABLE x" }, "sort"],
  [{ q: "mill road", plain: false }, "q"],
  [{ limit: -1 }, "limit"],
])("a validation error names its parameter: %#", async (parameters, field) => {
  expect(await search(parameters)).toEqual({
    status: 409,
    error: { __type: "Validation Error", [field]: [expect.any(String)] },
  });
});

test("any tsquery is either read or refused", () => {
  const query = fc.string({ unit: fc.constantFrom(..."&|!()' a", ":*"), maxLength: 60 });
  const isHandled = fc.property(query, (text) => {
    try {
      return textSearch(text, [], { plain: false }).condition.kind === "any";
    } catch (error) {
      return error instanceof AppError;
    }
  });
  fc.assert(isHandled, { seed: 1, numRuns: 1000 });
});

test("describes a table, and looks it up by name", async () => {
  const { meta, fields } = await act("datastore_info", { id });
  expect(meta).toMatchObject({ id, count: 4 });
  expect(fields.map(({ type }) => type)).toEqual(["text", "text", "text", "int8", "timestamp"]);
  expect(await search({ resource_id: "_table_metadata", filters: { name: id } })).toMatchObject({
    records: [{ name: id }],
    total: 1,
  });
});

test("dumps as CSV, TSV, JSON and XML", async () => {
  const dump = async (query: string) => {
    const response = await GET(new Request(`http://127.0.0.1/datastore/dump/${id}?${query}`), {
      params: Promise.resolve({ id }),
    });
    return Buffer.from(await response.arrayBuffer()).toString();
  };
  expect(await dump("limit=1&bom=True")).toBe(
    '\uFEFF_id,"Site, name",notes,notes_2,spaces,seen\n1,Mill Lane,Parking <free>,,40,2024-03-01T10:00:00\n',
  );
  expect(await dump("format=tsv&fields=_id,spaces&q=mill")).toBe("_id\tspaces\n1\t40\n4\t40\n");
  expect(JSON.parse(await dump("format=json&fields=spaces"))).toEqual({
    fields: [{ id: "spaces", type: "int8" }],
    records: [[40], [null], [7], [40]],
  });
  const { data } = await parseStringPromise(await dump("format=xml"));
  expect(data.row[1]).toMatchObject({
    $: { _id: "2" },
    Site__name: ["City Park"],
    notes: ["parks & cafés"],
    spaces: [{ $: { "xsi:nil": "true" } }],
  });
});
