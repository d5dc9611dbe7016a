export interface ReadAhead {
  start: Uint8Array[];
  /** `start` is all that there was. */
  ended: boolean;
  /** Everything, from the first byte. It empties `start` as it goes. */
  body: AsyncIterable<Uint8Array>;
}

/** Reads a stream up to a size without using it up. */
export async function readAhead(stream: AsyncIterable<Uint8Array>, bytes: number): Promise<ReadAhead> {
  const chunks = stream[Symbol.asyncIterator]();
  const start: Uint8Array[] = [];
  let ended = false;
  for (let size = 0; size <= bytes && !ended;) {
    const step = await chunks.next();
    if (step.done) ended = true;
    else {
      start.push(step.value);
      size += step.value.length;
    }
  }

  async function* body(): AsyncGenerator<Uint8Array> {
    yield* start.splice(0);
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return { start, ended, body: body() };
}
