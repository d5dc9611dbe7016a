import { hash } from "node:crypto";
import { z } from "zod";
import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import { readXml, XML_TYPES } from "@/lib/xml/read";
import type { Entry, GatherContext } from "../harvester";
import { isKept, recognise } from "../iso/geospatial-record";
import { localFailure } from "../shared/failures";
import { nameApart } from "../shared/name-apart";
import type { WafOptions } from "./options";
import type { ListedFile } from "./read-folder";

/** By a digest of each file's URL: its record's identifier, a digest of its line in the index, and its `otherId`. */
const Memory = z.record(z.string(), z.tuple([z.string(), z.string(), z.string().default("")])).catch({});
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
    const { http, since, failed, options } = this.context;
    const [key, stamp] = [digest(url), digest(details)];
    const [knownId, knownStamp, knownOtherId = ""] = this.#before[key] ?? [];
    // An index names no time zone, and copied files keep old dates, so its lines are compared, not read.
    if (
      since &&
      knownId &&
      stamp &&
      stamp === knownStamp &&
      !failed?.has(knownId) &&
      !failed?.has(knownOtherId)
    ) {
      this.memory[key] = [knownId, stamp, knownOtherId];
      return { remoteId: knownId, otherId: knownOtherId, unchanged: true };
    }

    // With no stamp, the file is read again whatever the index says.
    if (knownId) this.memory[key] = [knownId, "", knownOtherId];
    // A file that the last run did not see held no dataset, so its address can name it.
    const holder = { remoteId: knownId ?? (this.context.memory ? url : undefined), otherId: knownOtherId };
    let root: XmlElement;
    try {
      root = readXml(await http.get(url, { accept: XML_TYPES }));
    } catch (error) {
      return { ...holder, error: (await localFailure(error, this.context)).fact };
    }

    const record = recognise(root);
    // A skip would withdraw the dataset that this file held before.
    if (!record && (knownId || /error|exception|fault/i.test(root.name))) {
      const error = message("harvesters.waf.otherDocument", { root: root.name });
      return { ...holder, error, record: root };
    }
    if (!record) return { skip: message("harvesters.waf.notARecord") };

    // A copy, since a slice would keep the whole file in memory.
    const remoteId = structuredClone(record.identifier() ?? url);
    // A file that was begun as a copy of another often keeps its identifier. Only a true copy has its title too.
    const otherId = nameApart(remoteId, [record.title()]);
    if (isKept(record, options.types)) this.memory[key] = [remoteId, stamp, otherId];
    return { remoteId, otherId, raw: root };
  }
}
