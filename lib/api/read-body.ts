import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

export const MAX_JSON_BYTES = 4 * 2 ** 20;
export const MAX_JSON_DEPTH = 32;

/** Stops reading as soon as the limit is passed, whatever Content-Length claimed. */
export async function readBytes(request: Request, maxBytes: number): Promise<Buffer> {
  const limit = maxBytes < 2 ** 20 ? `${maxBytes / 2 ** 10} KB` : `${maxBytes / 2 ** 20} MB`;
  const tooLarge = (): AppError => new AppError("too_large", message("api.body.tooLarge", { limit }));
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();

  const chunks: Uint8Array[] = [];
  const reader = request.body?.getReader();
  for (let size = 0, next = await reader?.read(); next?.value; next = await reader?.read()) {
    if ((size += next.value.length) > maxBytes) throw tooLarge();
    chunks.push(next.value);
  }
  return Buffer.concat(chunks);
}

/** No body counts as an empty object. */
export async function readJsonObject(request: Request): Promise<object> {
  const bytes = await readBytes(request, MAX_JSON_BYTES);
  return bytes.length > 0 ? parseJsonObject(bytes) : {};
}

export function parseJsonObject(bytes: Buffer): object {
  let value: unknown;
  try {
    value = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) ?? {};
  } catch (error) {
    throw new AppError(
      "invalid",
      error instanceof SyntaxError
        ? message("api.body.notJson", { cause: error.message })
        : message("api.body.notUtf8"),
    );
  }
  if (typeof value !== "object" || Array.isArray(value)) {
    throw new AppError("invalid", message("api.body.notObject"));
  }
  return storable(value) as object;
}

/** Refuses deep nesting, and replaces the NUL character, which PostgreSQL can neither store nor look for. */
export function storable(value: unknown, depth = 1): unknown {
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_JSON_DEPTH) {
    throw new AppError("invalid", message("api.body.tooDeep", { most: MAX_JSON_DEPTH }));
  }
  if (Array.isArray(value)) return value.map((item) => storable(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, storable(item, depth + 1)]));
}
