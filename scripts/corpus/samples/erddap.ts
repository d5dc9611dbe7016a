import erddap from "@/lib/harvesters/erddap";
import { rowsOf } from "@/lib/harvesters/erddap/tables";
import { infoTable, table } from "@/test/sources/erddap";
import { notFound } from "@/test/sources/source";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

const INFO = /\/info\/([^/]+)\/index\.json$/;

/** A sample is a list or one dataset's description, and the other is made to go with it. */
export default {
  protocol: "erddap",
  read({ bytes, expected }) {
    const request = new URL(expected.request ?? "");
    const described = INFO.exec(request.pathname)?.[1];
    const rows = described ? [] : rowsOf(JSON.parse(bytes.toString()), "datasetid");
    const address = `${request.origin}/erddap/${/grid/.test(expected.kind) ? "griddap" : "tabledap"}/${described}`;
    const list = described
      ? table(["Dataset ID", address.split("/")[4] ?? ""], [[described, address]])
      : bytes;

    return harvestServed(
      erddap,
      ({ pathname }, response) => {
        if (/^\/erddap\/(?:info|search)\/index\.json$/.test(pathname)) return list;
        const id = INFO.exec(pathname)?.[1];
        if (!id) return notFound(response);
        return described
          ? bytes
          : infoTable({ title: rows.find((row) => row.datasetid === id)?.title ?? "" });
      },
      { path: "/erddap", options: { search: request.searchParams.get("searchFor") ?? "" } },
    );
  },
} satisfies SampleReader;
