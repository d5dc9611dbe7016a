import csw from "@/lib/harvesters/csw";
import { asObject, asObjects } from "@/lib/harvesters/shared/loose-json";
import { searchResults } from "@/test/sources/csw";
import geoNetwork, { SEARCH_PATH } from "@/test/sources/geonetwork";
import { isoRecord } from "@/test/sources/iso-record";
import { harvestServed } from "../harvest-served";
import type { SampleReader } from "./sample";

// The search only names records, and no ISO record was recorded with it. So this checks which records are
// asked for: each is answered with a stand-in that has its hit's title.
export default {
  protocol: "csw",
  read({ bytes }) {
    const hits = asObjects(asObject(asObject(JSON.parse(bytes.toString())).hits).hits);
    const titles = new Map(
      hits
        .map((hit) => asObject(hit._source))
        .map((source) => [source.uuid, asObject(source.resourceTitleObject).default]),
    );
    return harvestServed(
      csw,
      ({ pathname, searchParams }) => {
        if (pathname === SEARCH_PATH) return bytes;
        const id = searchParams.get("id");
        // A CSW that is at its limit, whatever it is asked.
        if (!id) return searchResults([], 10_000, 0);
        const record = titles.has(id)
          ? isoRecord({ id, title: String(titles.get(id)), modified: "2025-01-01T00:00:00Z" })
          : "";
        return `<GetRecordByIdResponse>${record}</GetRecordByIdResponse>`;
      },
      { path: geoNetwork.path },
    );
  },
} satisfies SampleReader;
