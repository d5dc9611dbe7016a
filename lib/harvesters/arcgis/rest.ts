import type { HttpClient } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { documentReader } from "../shared/json-document";
import { asNumber, asTexts, isObject, type JsonObject } from "../shared/loose-json";
import { decodeComponent } from "../../http/url-secrets";
import { joinUrl } from "../shared/urls";

export interface Endpoint {
  /** The services directory. */
  root: string;
  /** The folder that the URL names, or "". */
  folder: string;
  /** "Folder/Name/MapServer", when the URL names one service or something inside it. */
  service?: string;
}

const NEEDS_TOKEN = [401, 403, 498, 499];

export function splitEndpoint(url: string | URL): Endpoint {
  const root = new URL(url);
  const path = root.pathname.replace(/\/+$/, "").replace(/\/rest$/i, "$&/services");
  const [, directory = path, below = ""] =
    /^(.*?\/rest\/services)(?:\/(.*))?$/i.exec(path) ?? /^(.*)\/([^/]+\/\w+Server\b.*)$/.exec(path) ?? [];
  root.pathname = directory;

  const rest = decodeComponent(below);
  const service = /^(.+?\/[A-Z]\w*Server)(?:\/|$)/.exec(rest)?.[1];
  return { root: root.href, folder: service ? "" : rest, service };
}

export function urlOf(root: string, path: string): string {
  return path ? joinUrl(root, path.split("/").map(encodeURIComponent).join("/")) : root;
}

export async function readResource(http: HttpClient, url: string): Promise<JsonObject> {
  return unlessError((await documentReader(http)(url, { f: "json" })).body);
}

/** ArcGIS reports its errors in the body of a reply with status 200. */
export function unlessError(body: JsonObject): JsonObject {
  if (!isObject(body.error)) return body;

  if (NEEDS_TOKEN.includes(asNumber(body.error.code) ?? 0)) {
    const words = message("harvesters.arcgis.wantsToken");
    throw new SourceError("unauthorized", words, { remedy: "settings" });
  }
  // "Unable to complete operation" has its cause in the details.
  const sentences = new Set(
    asTexts([body.error.message, body.error.details].flat()).map((text) => text.replace(/\.$/, "")),
  );
  const said = [...sentences].join(": ").slice(0, 200) || message("harvesters.arcgis.noReason");
  throw new SourceError("source-error", message("harvesters.arcgis.reported", { said }));
}
