import pino from "pino";
import { config } from "./config";

let logger: pino.Logger | undefined;

/** One JSON object a line, on standard error, so that standard output stays free for results. */
export function log(): pino.Logger {
  return (logger ??= pino(
    {
      level: config().HARVEST_LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stderr,
  ));
}
