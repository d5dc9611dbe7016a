import { log } from "@/lib/log";
import type { Caller } from "@/lib/model/account/caller";
import { processShare, cancelled } from "./fair-share";

export type Pieces = AsyncGenerator<string | Buffer>;

/** An open reply holds a socket and a piece or two. */
export const OPEN_REPLIES = { places: 256, queue: { length: 256, seconds: 10 } };

/**
 * A long reply's body, written as fast as its reader takes it. A failure before the first piece is thrown,
 * to become an error reply. A later one breaks the connection, so that nobody takes a part for the whole.
 */
export async function streamBody(
  of: "downloads" | "feeds",
  pieces: Pieces,
  caller: Caller,
): Promise<ReadableStream<Uint8Array>> {
  const { signal } = caller;
  const giveBack = await processShare(`open ${of}`, { of, ...OPEN_REPLIES }).take(caller);
  let isOver = false;
  const end = async (): Promise<void> => {
    isOver = true;
    signal?.removeEventListener("abort", onAbort);
    await pieces.return(undefined).finally(giveBack);
  };
  // A server that finds its client gone neither reads the body nor cancels it.
  const onAbort = (): void => void end().catch(noteFailure);
  signal?.addEventListener("abort", onAbort);

  const nextPiece = async (): Promise<Buffer | undefined> => {
    try {
      const { done, value } = await pieces.next();
      // An abort ends the pieces early, which must not pass for their end.
      if (signal?.aborted) throw cancelled();
      if (!done) return typeof value === "string" ? Buffer.from(value) : value;
    } catch (error) {
      await end();
      throw error;
    }
    giveBack();
    return undefined;
  };

  const first = await nextPiece();
  return new ReadableStream<Uint8Array>(
    {
      start: (controller) => (first ? controller.enqueue(first) : controller.close()),
      async pull(controller) {
        const piece = await nextPiece().catch((error: unknown) => {
          if (!signal?.aborted) noteFailure(error);
          throw error;
        });
        if (isOver) return;
        if (piece) controller.enqueue(piece);
        else controller.close();
      },
      cancel: end,
    },
    { highWaterMark: 0 },
  );
}

function noteFailure(error: unknown): void {
  log().warn({ err: error }, "A reply was cut short.");
}
