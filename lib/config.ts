import { resolve } from "node:path";
import { z } from "zod";
import { message } from "./messages/message";
import { isCleartext } from "./model/cleartext";
import { AppError } from "./model/errors";

const whole = (fallback: number, least = 1): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce
    .number("must be a number")
    .int("must be a whole number")
    .min(least, `must be at least ${least}`)
    .default(fallback);
const amount = (fallback: number): z.ZodDefault<z.ZodCoercedNumber> =>
  z.coerce.number("must be a number").positive("must be above 0").default(fallback);
const url = (protocol: RegExp, example: string): z.ZodOptional<z.ZodURL> =>
  z.url({ protocol, error: `must be a URL such as ${example}` }).optional();
const flag = z.stringbool("must be 1 or 0").default(false);
const list = z
  .string()
  .default("")
  .transform((text) => text.split(",").flatMap((item) => item.trim() || []));

/** Every setting, by its environment variable. docs/settings.md explains each. */
export const Settings = z.object({
  HARVEST_DATA_DIR: z
    .string()
    .default("./data")
    .transform((path) => resolve(path)),
  HOST: z.string().default("127.0.0.1"),
  PORT: whole(3000).pipe(z.number().max(65535, "must be at most 65535")),
  HARVEST_PUBLIC_URL: url(/^https?$/, "https://data.example.org"),
  HARVEST_TRUSTED_PROXIES: whole(0, 0),
  HARVEST_SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
  DATABASE_URL: url(/^postgres(ql)?$/, "postgres://user:password@host/database"),
  REDIS_URL: url(/^rediss?$/, "redis://host:6379"),
  HARVEST_STORAGE_URL: z
    .string()
    .regex(/^s3:\/\/[\w.-]+(\/[^/\s?#]+)*\/?$/, "must be a URL such as s3://bucket/prefix")
    .transform((address) => address.replace(/\/$/, ""))
    .optional(),
  HARVEST_CACHE_MB: amount(10_240),
  HARVEST_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
  HARVEST_METRICS_TOKEN: z.string().min(16, "must be at least 16 characters long").optional(),

  HARVEST_ALLOW_HOSTS: list,
  HARVEST_OFFLINE: flag,
  HARVEST_PROXY_URL: url(/^https?$/, "http://proxy.example.org:3128"),
  HARVEST_REQUEST_TIMEOUT_SECONDS: amount(120),
  HARVEST_RETRIES: whole(4, 0),
  HARVEST_RETRY_DELAY_MS: whole(1000),
  HARVEST_HOST_CONCURRENCY: whole(4),
  HARVEST_MAX_RESPONSE_MB: amount(64),
  HARVEST_MAX_STREAM_MB: amount(2048),
  HARVEST_DOCUMENT_MEMORY_MB: amount(128),

  HARVEST_PLUGINS: list,
  HARVEST_SCHEDULER_SECONDS: whole(60),
  HARVEST_CONCURRENCY: whole(8),
  HARVEST_LEASE_SECONDS: amount(30),
  HARVEST_JOB_TIMEOUT_HOURS: amount(48),
  HARVEST_MAX_RECORDS: whole(2_000_000),

  HARVEST_TABLE_MAX_MB: amount(5120),
  HARVEST_TABLE_BUDGET_MB: amount(102_400),
  HARVEST_IMPORT_CONCURRENCY: whole(2),
  HARVEST_QUERY_TIMEOUT_SECONDS: amount(20),
  HARVEST_QUERY_MEMORY_MB: whole(512, 64),
  HARVEST_QUERY_CONCURRENCY: whole(4),
  HARVEST_QUERY_ROWS_LIMIT: whole(500),

  HARVEST_SMTP_URL: url(
    /^smtps?$/,
    "smtp://user:password@mail.example.org:587, with # / ? in a login as %23 %2F %3F",
  )
    // Such a sign ends the host early, and the rest of the password would be looked up as a name.
    .refine(
      (address) => !/^[^#?]*[#]|\/\/[^/?@]*[/?][^=]*@/.test(address ?? ""),
      "must have # / ? in a login as %23 %2F %3F",
    ),
  HARVEST_MAIL_FROM: z.string().optional(),
  HARVEST_OIDC_ISSUER: url(/^https?$/, "https://login.example.org"),
  HARVEST_OIDC_CLIENT_ID: z.string().optional(),
  HARVEST_OIDC_CLIENT_SECRET: z.string().optional(),
  HARVEST_OIDC_NAME: z.string().default("single sign-on"),
});

export type Config = z.infer<typeof Settings> & { HARVEST_PUBLIC_URL: string };

/** A setting that means nothing without another. */
const NEEDS: [keyof Config, keyof Config][] = [
  ["REDIS_URL", "DATABASE_URL"],
  ["HARVEST_SMTP_URL", "HARVEST_MAIL_FROM"],
  ["HARVEST_OIDC_ISSUER", "HARVEST_OIDC_CLIENT_ID"],
  ["HARVEST_OIDC_ISSUER", "HARVEST_OIDC_CLIENT_SECRET"],
  ["HARVEST_OIDC_CLIENT_ID", "HARVEST_OIDC_ISSUER"],
];

let current: Config | undefined;

export function config(): Config {
  return (current ??= readConfig(process.env));
}

/** Changes settings in this process and the ones it starts. Undefined restores a default. */
export function configure(changes: Partial<Record<keyof Config, string | undefined>>): void {
  for (const [name, value] of Object.entries(changes)) process.env[name] = value ?? "";
  current = undefined;
}

function readConfig(environment: Record<string, string | undefined>): Config {
  const given = Object.entries(environment).filter(([, value]) => value?.trim());
  const parsed = Settings.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new AppError(
      "invalid",
      message("settings.invalid", { name: issue?.path.join() ?? "", problem: issue?.message ?? "" }),
    );
  }

  const settings = parsed.data;
  for (const [name, needed] of NEEDS) {
    if (settings[name] && !settings[needed]) {
      throw new AppError("invalid", message("settings.needs", { name, needed }));
    }
  }

  if (settings.DATABASE_URL && settings.HARVEST_STORAGE_URL && !settings.HARVEST_SECRET) {
    throw new AppError("invalid", message("install.needsSecret"));
  }

  if (settings.HARVEST_OIDC_ISSUER && isCleartext(new URL(settings.HARVEST_OIDC_ISSUER))) {
    throw new AppError("invalid", message("settings.cleartextIssuer"));
  }

  const host = ["0.0.0.0", "::"].includes(settings.HOST) ? "localhost" : settings.HOST;
  const ownUrl = `http://${host.includes(":") ? `[${host}]` : host}:${settings.PORT}`;
  const publicUrl = new URL(settings.HARVEST_PUBLIC_URL ?? ownUrl);
  if (publicUrl.pathname !== "/") {
    throw new AppError("invalid", message("settings.publicUrlHasPath"));
  }
  return { ...settings, HARVEST_PUBLIC_URL: publicUrl.origin };
}
