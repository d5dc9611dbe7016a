import { z } from "zod";
import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { CATALOG, GEOJSON, ITEMS, JSON_SCHEMA, JSON_TYPE, OPENAPI } from "./links";
import { FormatQuery, ItemsQuery } from "./query";

const RECORD_ID = { name: "recordId", in: "path", required: true, schema: { type: "string" } };

const PATHS: [path: string, summary: string, mediaType: string][] = [
  ["/ogc/", "The landing page", JSON_TYPE],
  ["/ogc/api", "This document", OPENAPI],
  ["/ogc/conformance", "The standards that it follows", JSON_TYPE],
  ["/ogc/collections", "The list of catalogs", JSON_TYPE],
  [CATALOG, "The catalog", JSON_TYPE],
  [`${CATALOG}/sortables`, "What records can be sorted by", JSON_SCHEMA],
  [ITEMS, "A page of records", GEOJSON],
  [`${ITEMS}/{recordId}`, "One record", GEOJSON],
];

/** Its parameters come from the schemas that read them. */
export async function openApi(): Promise<object> {
  const site = await siteSettings();
  return {
    openapi: "3.0.3",
    info: { title: site.catalogTitle, description: site.catalogDescription, version: "1.0" },
    servers: [{ url: publicUrl("/ogc") }],
    paths: Object.fromEntries(
      PATHS.map(([path, summary, mediaType]) => {
        const query = parametersOf(path === ITEMS ? ItemsQuery : FormatQuery);
        const responses = {
          200: { description: summary, content: { [mediaType]: {} } },
          default: { description: "A refusal, with its cause", content: { "application/problem+json": {} } },
        };
        const parameters = path.includes("{") ? [RECORD_ID, ...query] : query;
        return [path.slice("/ogc".length), { get: { summary, parameters, responses } }];
      }),
    ),
  };
}

function parametersOf(query: z.ZodObject): object[] {
  const { properties = {} } = z.toJSONSchema(query, {
    target: "openapi-3.0",
    io: "input",
    unrepresentable: "any",
  });
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...schema } = typeof field === "object" ? field : {};
    return { name, in: "query", description, schema, explode: schema.type !== "array" };
  });
}
