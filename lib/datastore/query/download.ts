import { log } from "@/lib/log";
import { LIMITS } from "./limits";

export const MEDIA_TYPES = {
  csv: "text/csv; charset=utf-8",
  tsv: "text/tab-separated-values; charset=utf-8",
  json: "application/json; charset=utf-8",
  jsonl: "application/jsonl; charset=utf-8",
  xml: "text/xml; charset=utf-8",
  parquet: "application/vnd.apache.parquet",
};

export interface Download {
  /** Of the file to save, without its extension. Leave it out for a reply that is only long. */
  name?: string;
  format: keyof typeof MEDIA_TYPES;
  pieces: AsyncGenerator<string | Buffer>;
}

/**
 * Sends a file as fast as its reader takes it. A failure before the first piece is thrown, to become an
 * error reply. A later one breaks the connection, so that nobody takes half a file for the whole.
 */
export async function sendDownload({ name, format, pieces }: Download, request: Request): Promise<Response> {
  const headers = {
    "content-type": MEDIA_TYPES[format],
    ...(name && { "content-disposition": attachment(`${name}.${format}`) }),
    "cache-control": "no-cache",
  };
  const first = await pieces.next();
  if (first.done || request.method === "HEAD") {
    await pieces.return(undefined);
    return new Response(null, { headers });
  }

  let stall: NodeJS.Timeout | undefined;
  const release = async (): Promise<void> => {
    clearTimeout(stall);
    await pieces.return(undefined);
  };
  const send = (controller: ReadableStreamDefaultController<Uint8Array>, piece: string | Buffer): void => {
    controller.enqueue(typeof piece === "string" ? Buffer.from(piece) : piece);
    stall = setTimeout(() => {
      controller.error(new Error("The reader of a download stopped reading."));
      void release();
    }, LIMITS.stalledReaderSeconds * 1000).unref();
  };

  let isCancelled = false;
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => send(controller, first.value),
    async pull(controller) {
      clearTimeout(stall);
      try {
        const next = await pieces.next();
        if (isCancelled) return;
        if (next.done) controller.close();
        else send(controller, next.value);
      } catch (error) {
        if (!request.signal.aborted) log().warn({ err: error }, "A download was cut short.");
        throw error;
      }
    },
    cancel() {
      isCancelled = true;
      return release();
    },
  });
  // A server that finds its client gone neither reads the body nor cancels it.
  if (request.signal.aborted) await body.cancel();
  return new Response(request.signal.aborted ? null : body, { headers });
}

function attachment(fileName: string): string {
  const safe = fileName.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  const ascii = safe.replace(/[^\w.-]/gu, "_");
  const plain = `attachment; filename="${ascii}"`;
  return ascii === safe ? plain : `${plain}; filename*=UTF-8''${encodeURIComponent(safe)}`;
}
