import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  S3Client,
  S3ServiceException,
} from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import { log } from "@/lib/log";
import { message } from "@/lib/messages/message";
import { messageOf } from "@/lib/model/errors";
import { StoreError, type OpenFile, type Store } from "./store";

/** Four parts are sent, and in memory, at a time. */
const PART_BYTES = 16 * 2 ** 20;
const MOST_PARTS = 10_000;
const CONNECT_MS = 5000;
const SILENCE_MS = 20_000;

/** A key is an object's name below the prefix of `s3://BUCKET/PREFIX`. */
export class S3Store implements Store {
  private readonly client = connect();
  private readonly bucket: string;
  private readonly prefix: string;

  constructor(url: string) {
    const [bucket = "", ...folders] = url.slice("s3://".length).split("/");
    this.bucket = bucket;
    this.prefix = folders.map((folder) => `${folder}/`).join("");
  }

  async copyIn(key: string, file: string, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    const { size } = await stat(file);
    const body = createReadStream(file, { highWaterMark: 2 ** 20 });
    const params = { ...this.object(key), Body: body };
    const partSize = Math.max(PART_BYTES, Math.ceil(size / MOST_PARTS));
    const upload = new Upload({ client: this.client, params, partSize });
    const abort = (): void => void upload.abort();
    signal?.addEventListener("abort", abort);
    try {
      await upload.done();
    } catch (error) {
      signal?.throwIfAborted();
      throw error === body.errored ? error : explain(error);
    } finally {
      signal?.removeEventListener("abort", abort);
      body.destroy();
    }
  }

  moveIn(key: string, file: string, signal?: AbortSignal): Promise<void> {
    return this.copyIn(key, file, signal);
  }

  async open(key: string): Promise<OpenFile | undefined> {
    const reply = await this.client.send(new GetObjectCommand(this.object(key))).catch(unlessNoSuchFile);
    if (!reply) return undefined;
    const bytes = reply.ContentLength ?? (await this.size(key)) ?? 0;
    // It may fail before anyone reads it. The reader is then told.
    const body = (reply.Body as Readable).on("error", () => {});
    return { bytes, pieces: whole(body, bytes) };
  }

  async size(key: string): Promise<number | undefined> {
    const reply = await this.client.send(new HeadObjectCommand(this.object(key))).catch(unlessNoSuchFile);
    return reply?.ContentLength;
  }

  async remove(key: string): Promise<void> {
    await this.client.send(new DeleteObjectCommand(this.object(key))).catch(unlessNoSuchFile);
  }

  async *list(folder: string): AsyncGenerator<{ key: string; bytes: number }> {
    const below = { Bucket: this.bucket, Prefix: `${this.prefix}${folder}/` };
    let next: string | undefined;
    do {
      const page = await this.client
        .send(new ListObjectsV2Command({ ...below, ContinuationToken: next }))
        .catch((error: unknown) => Promise.reject(explain(error)));
      for (const { Key = "", Size = 0 } of page.Contents ?? []) {
        // Consoles and copying tools make an empty object for each folder.
        if (!Key.endsWith("/")) yield { key: Key.slice(this.prefix.length), bytes: Size };
      }
      next = page.NextContinuationToken;
    } while (next);
  }

  private object(key: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + key };
  }
}

function connect(): S3Client {
  const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const isOwnServer = Boolean(AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL);
  // Its warning about later releases is not for operators: package.json pins one that runs on Node.js 20.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  return new S3Client({
    region: AWS_REGION || AWS_DEFAULT_REGION || (isOwnServer ? "us-east-1" : undefined),
    // Other servers seldom have a host name for each bucket.
    forcePathStyle: isOwnServer,
    // A server that does not know trailing checksums would store their framing as content.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: CONNECT_MS, socketTimeout: SILENCE_MS },
  });
}

async function* whole(body: Readable, bytes: number): AsyncGenerator<Buffer> {
  let received = 0;
  try {
    for await (const piece of body as AsyncIterable<Buffer>) {
      received += piece.length;
      yield piece;
    }
  } catch (error) {
    throw explain(error);
  }
  if (received !== bytes) throw new StoreError(message("storage.cutShort"));
}

function unlessNoSuchFile(error: Error): undefined {
  if (error.name !== "NoSuchKey" && error.name !== "NotFound") throw explain(error);
}

/** Visitors may read the result, so addresses and the names of buckets go only to the log. */
function explain(error: unknown): StoreError {
  log().warn({ err: messageOf(error) }, "a request to the file store failed");
  const { code, name } = error as NodeJS.ErrnoException;
  if (error instanceof S3ServiceException) {
    const status = error.$metadata.httpStatusCode ?? 0;
    const cause = name.startsWith("Unknown") || /^\d+$/.test(name) ? `HTTP ${status}` : name;
    return new StoreError(
      message(status >= 500 || status === 429 ? "storage.down" : "storage.refused", { cause }),
    );
  }
  if (name === "CredentialsProviderError") return new StoreError(message("storage.noKeys"));
  if (messageOf(error) === "Region is missing") return new StoreError(message("storage.noRegion"));
  return new StoreError(message("storage.down", { cause: code ?? name }));
}
