import { hash } from "node:crypto";
import { z } from "zod";
import type { XmlElement } from "@/lib/xml/element";
import { readXml, XML_TYPES } from "@/lib/xml/read";
import type { Entry, GatherContext } from "../harvester";
import { isKept, recognise } from "../iso/geospatial-record";
import { isLocalFailure } from "../shared/failures";
import type { WafOptions } from "./options";
import type { ListedFile } from "./read-folder";

/** By a digest of each file's URL: its record's identifier, and a digest of its line in the index. */
const Memory = z.record(z.string(), z.tuple([z.string(), z.string()])).catch({});
type Memory = z.infer<typeof Memory>;

const digest = (text: string | undefined): string => (text ? hash("sha1", text, "base64").slice(0, 11) : "");

/** Reads files in the gather step, because only a file's content gives its record's identity. */
export class FileReader {
  /** For the next run. */
  readonly memory: Memory = {};
  readonly #before: Memory;

  constructor(readonly context: GatherContext<WafOptions>) {
    this.#before = Memory.parse(context.memory);
  }

  async read({ url, details }: ListedFile): Promise<Entry<XmlElement>> {
    const { http, since, options } = this.context;
    const [key, stamp] = [digest(url), digest(details)];
    const [knownId, knownStamp] = this.#before[key] ?? [];
    // An index names no time zone, and copied files keep old dates, so its lines are compared, not read.
    if (since && knownId && stamp && stamp === knownStamp) {
      this.memory[key] = [knownId, stamp];
      return { remoteId: knownId, unchanged: true };
    }

    const failed = (why: string): Entry<XmlElement> => ({
      remoteId: knownId,
      error: knownId ? why : `${new URL(url).pathname}: ${why}`,
    });
    let root: XmlElement;
    try {
      root = readXml(await http.get(url, { accept: XML_TYPES }));
    } catch (error) {
      if (!isLocalFailure(error)) throw error;
      return failed(error.message);
    }

    const record = recognise(root);
    // A skip would withdraw the dataset that this file held before.
    if (!record && (knownId || /error|exception|fault/i.test(root.name))) {
      return failed(`The server sent a <${root.name}> document in place of a record.`);
    }
    if (!record) return { skip: "The file is not an ISO or FGDC record" };

    // A copy, since a slice would keep the whole file in memory.
    const remoteId = structuredClone(record.identifier() ?? url);
    if (isKept(record, options.types)) this.memory[key] = [remoteId, stamp];
    return { remoteId, raw: root };
  }
}
