import type { ServerResponse } from "node:http";
import { onTestFinished } from "vitest";
import { type MockOptions, type MockProtocol, startSource } from "./source";
import { tamperable } from "./tamperable";

/** Returns a reply in place of the mock's own, which `usual` gives, or nothing to leave the request alone. */
export type Quirk = (
  query: Record<string, string>,
  usual: () => string,
  response: ServerResponse,
  url: URL,
) => unknown;

/** Starts a mock with a quirk, for the length of one test. */
export async function misbehave(
  protocol: MockProtocol,
  options: MockOptions,
  quirk: Quirk = () => undefined,
) {
  const mock = tamperable(protocol);
  mock.interfere = (usual, url, response) =>
    quirk(Object.fromEntries(url.searchParams), usual as () => string, response, url) ?? usual();
  const source = await startSource(mock, options);
  onTestFinished(source.close);
  return source;
}
