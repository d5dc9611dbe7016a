import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { Route } from "./route";

export interface Match {
  route: Route;
  parameters: Record<string, string>;
}

export function parameterName(segment: string): string | undefined {
  return segment.startsWith("{") ? segment.slice(1, -1) : undefined;
}

/**
 * Makes a function that finds the routes at a path, one for each method. As in OpenAPI, a literal segment
 * beats a parameter, so /datasets/approve is never the dataset "approve".
 */
export function createMatcher(routes: Route[]): (path: string) => Match[] {
  const patterns = routes
    .map((route) => {
      const segments = route.path.split("/").filter(Boolean);
      return { route, segments, rank: segments.map((segment) => (parameterName(segment) ? 1 : 0)).join("") };
    })
    .sort((a, b) => a.rank.localeCompare(b.rank));

  return (path) => {
    const given = path.split("/").filter(Boolean).map(decodeSegment);
    const fitting = patterns.filter(
      ({ segments }) =>
        segments.length === given.length &&
        segments.every((segment, index) => parameterName(segment) || segment === given[index]),
    );
    return fitting
      .filter(({ rank }) => rank === fitting[0]?.rank)
      .map(({ route, segments }) => ({ route, parameters: parametersOf(segments, given) }));
  };
}

function parametersOf(segments: string[], given: string[]): Record<string, string> {
  const parameters: Record<string, string> = {};
  given.forEach((value, index) => {
    const name = parameterName(segments[index] ?? "");
    if (name) parameters[name] = value;
  });
  return parameters;
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new AppError("invalid", message("api.brokenEscape"));
  }
}
