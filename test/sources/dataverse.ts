import type { ServerResponse } from "node:http";
import { type MockProtocol, type MockRecord, notFound } from "./source";

const PREFIX = "doi:10.5072/";
export const COLLECTION = "surveys";

/** A metadata field as the API writes it, from a text, an object of texts, or a list of either. */
export function field(typeName: string, plain: unknown): object {
  const compound = (value: unknown) =>
    typeof value === "object"
      ? Object.fromEntries(Object.entries(value ?? {}).map(([name, part]) => [name, field(name, part)]))
      : value;
  const multiple = Array.isArray(plain);
  const typeClass = typeof [plain].flat()[0] === "object" ? "compound" : "primitive";
  return { typeName, multiple, typeClass, value: multiple ? plain.map(compound) : compound(plain) };
}

function toVersion({ id, title, modified }: MockRecord, number: number) {
  const fields = {
    title,
    author: [
      { authorName: `Survey team ${number % 40}`, authorAffiliation: "Institute of Regional Studies" },
    ],
    datasetContact: [{ datasetContactName: "Data desk", datasetContactEmail: "desk@example.org" }],
    dsDescription: [{ dsDescriptionValue: `Survey ${number}. Readings are taken at fixed stations.` }],
    subject: ["Earth and Environmental Sciences"],
    keyword: [{ keywordValue: "survey" }, { keywordValue: `ward ${number % 700}` }],
    dateOfDeposit: "2023-05-02",
  };
  return {
    id: number,
    datasetPersistentId: PREFIX + id,
    versionNumber: 1,
    versionMinorNumber: 0,
    versionState: "RELEASED",
    releaseTime: modified,
    license: { name: "CC0 1.0", uri: "http://creativecommons.org/publicdomain/zero/1.0" },
    metadataBlocks: {
      citation: {
        name: "citation",
        fields: Object.entries(fields).map(([name, value]) => field(name, value)),
      },
    },
    files: [
      ["readings.json", "application/json"],
      ["codebook.pdf", "application/pdf"],
    ].map(([label, contentType], index) => ({
      label,
      restricted: false,
      dataFile: {
        id: 2 * number + index,
        contentType,
        filesize: 20_000 + number,
        checksum: { type: "MD5", value: String(number).padStart(32, "0") },
      },
    })),
  };
}

function error(response: ServerResponse, status: number, message: string) {
  response.statusCode = status;
  return { status: "ERROR", message };
}

export default {
  path: "",
  handler(catalog) {
    // The database numbers each dataset as it is made, so the order is not that of the catalog's ids.
    const entityIds = new Map<string, number>();
    const entityIdOf = (id: string) => entityIds.get(id) ?? entityIds.set(id, entityIds.size + 1).size;
    const ok = (data: unknown) => ({ status: "OK", data });

    return (url, response) => {
      const query = url.searchParams;
      const path = url.pathname.replace(/(?<=.)\/$/, "");
      if (path === "/" || path === `/dataverse/${COLLECTION}`)
        return "<!doctype html><title>Example Dataverse</title>";
      if (path === "/api/info/version") return ok({ version: "6.7", build: "1" });
      if (path === "/api/dataverses/:root") return ok({ alias: "root", name: "Example Dataverse" });
      if (path === `/api/dataverses/${COLLECTION}`) return ok({ alias: COLLECTION, name: "Surveys" });

      if (path.startsWith("/api/datasets/:persistentId")) {
        const record = catalog.find(query.get("persistentId")?.replace(PREFIX, "") ?? "");
        if (!record) return error(response, 404, "Dataset with Persistent ID not found.");
        const latestVersion = toVersion(record, entityIdOf(record.id));
        if (path.endsWith("/versions/:latest-published")) return ok(latestVersion);
        const root = { type: "DATAVERSE", identifier: "root", displayName: "Example Dataverse" };
        return ok({
          persistentUrl: `https://doi.org/10.5072/${record.id}`,
          publisher: "Example Dataverse",
          publicationDate: "2023-05-04",
          image_url: `https://storage.example.org/thumbnail?signature=${Math.random()}`,
          isPartOf: query.has("returnOwners")
            ? { type: "DATAVERSE", identifier: COLLECTION, displayName: "Surveys", isPartOf: root }
            : undefined,
          latestVersion,
        });
      }
      if (path !== "/api/search") return notFound(response);

      const size = Number(query.get("per_page") ?? 10);
      if (size > 1000)
        return error(response, 400, `${size} results per page requested but max limit is 1000.`);
      if ((query.get("subtree") ?? COLLECTION) !== COLLECTION)
        return error(response, 400, "Could not find dataverse with that alias");

      const after = Number(/entityId:\{(\d+) TO \*\]/.exec(query.get("fq") ?? "")?.[1] ?? 0);
      const matches = catalog.records.filter(({ id }) => entityIdOf(id) > after);
      const direction = query.get("sort") === "entityId" && query.get("order") === "asc" ? 1 : -1;
      matches.sort((one, other) => direction * (entityIdOf(one.id) - entityIdOf(other.id)));
      const start = Number(query.get("start") ?? 0);
      const items = catalog
        .send(matches.slice(start, start + Math.min(size, catalog.pageSize)))
        .map((record) => ({
          name: record.title,
          type: "dataset",
          global_id: PREFIX + record.id,
          entity_id: query.has("show_entity_ids") ? entityIdOf(record.id) : undefined,
          versionId: entityIdOf(record.id),
          versionState: "RELEASED",
          updatedAt: record.modified,
        }));
      return ok({ q: "*", total_count: matches.length, start, items, count_in_response: items.length });
    };
  },
} satisfies MockProtocol;
