import type { ServerResponse } from "node:http";
import { onTestFinished } from "vitest";
import { type MockOptions, type MockProtocol, startSource } from "./source";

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
  const source = await startSource(
    {
      path: protocol.path,
      handler(catalog) {
        const answer = protocol.handler(catalog);
        return (url, response, request) => {
          const usual = () => answer(url, response, request) as string;
          return quirk(Object.fromEntries(url.searchParams), usual, response, url) ?? usual();
        };
      },
    },
    options,
  );
  onTestFinished(source.close);
  return source;
}
