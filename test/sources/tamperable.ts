import type { Handler } from "../support/serve";
import type { MockProtocol } from "./source";

/** Answers in a mock's place. `answer` gives the mock's own reply. */
export type Interference = (answer: () => unknown, ...request: Parameters<Handler>) => unknown;

/** The same mock, whose replies a test can tamper with by setting `interfere`. */
export function tamperable(protocol: MockProtocol) {
  const mock: MockProtocol & { interfere?: Interference } = {
    path: protocol.path,
    handler(catalog) {
      const answer = protocol.handler(catalog);
      return (...request) =>
        mock.interfere ? mock.interfere(() => answer(...request), ...request) : answer(...request);
    },
  };
  return mock;
}
