import type { Entry, FailedRecord, Page } from "../harvester";
import { isLocalFailure } from "./failures";

const AT_ONCE = 20;

/** The `reread` of a protocol that can ask for one record. `read` gives nothing for one that is gone. */
export async function* rereadEach<Raw>(
  records: FailedRecord[],
  read: (remoteId: string) => Promise<Entry<Raw> | undefined>,
): AsyncGenerator<Page<Raw, never>> {
  const attempt = ({ remoteId }: FailedRecord): Promise<Entry<Raw> | undefined> =>
    read(remoteId).catch((error: unknown) => {
      if (!isLocalFailure(error)) throw error;
      return { remoteId, error: error.words };
    });

  for (let start = 0; start < records.length; start += AT_ONCE) {
    const entries = await Promise.all(records.slice(start, start + AT_ONCE).map(attempt));
    yield { entries: entries.filter((entry) => entry !== undefined) };
  }
}
