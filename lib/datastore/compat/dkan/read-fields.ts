import { z } from "zod";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

export function readFields<Fields>(schema: z.ZodType<Fields>, fields: unknown): Fields {
  const parsed = schema.safeParse(fields, {
    error: (issue) => (issue.input === undefined ? "A value is required" : undefined),
  });
  if (parsed.success) return parsed.data;
  const { path, message: problem } = likeliestCause(parsed.error.issues);
  const field = z.core.toDotPath(path);
  throw new AppError(
    "invalid",
    field
      ? message("queries.dkan.checkField", { field, problem })
      : message("queries.dkan.checkQuery", { problem }),
  );
}

/** Of the shapes that a value could have had, blames the one that it came closest to. */
function likeliestCause(issues: z.core.$ZodIssue[]): { path: PropertyKey[]; message: string } {
  const [issue = { code: undefined, path: [], message: "Invalid input" }] = issues;
  if (issue.code !== "invalid_union") return issue;
  const causes = issue.errors.map((errors) => {
    const cause = likeliestCause(errors);
    const isOtherShape = errors.every(({ code, path }) => code === "invalid_type" && path.length === 0);
    const isPresent = cause.message !== "A value is required";
    return { ...cause, closeness: isOtherShape ? -1 : 2 * cause.path.length + Number(isPresent) };
  });
  const [closest = issue] = causes.toSorted((a, b) => b.closeness - a.closeness);
  return { path: [...issue.path, ...closest.path], message: closest.message };
}
