import { messageOf } from "@/lib/model/errors";
import { tell } from "./output";
import { createProgram } from "./program";

// A reader such as `head` may close the pipe early, and that is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await createProgram().parseAsync();
} catch (error) {
  tell(await sentenceFor(error));
  if (process.env.HARVEST_LOG_LEVEL === "debug") console.error(error);
  process.exitCode = 1;
}

async function sentenceFor(error: unknown): Promise<string> {
  const { ZodError } = await import("zod");
  const issue = error instanceof ZodError ? error.issues[0] : undefined;
  if (issue) return issue.path.length ? `Check ${issue.path.join(".")}: ${issue.message}` : issue.message;
  return messageOf(error).trim().split("\n").at(-1) || String(error);
}
