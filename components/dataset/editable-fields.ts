import type { Messages } from "next-intl";
import { findAccessRights } from "@/lib/vocabulary/access-rights";
import type { Agent, DatasetDocument, DatasetField } from "@/lib/model/dataset/dataset";

/** How a field's value is typed into the editor and read back. Blank text is null, which hides the field. */
export interface TextForm {
  hintKey?: keyof Messages["curation"]["overrides"]["hints"];
  rows?: number;
  write(value: unknown): string;
  /** `before` is the value that the text was first written from. */
  read(text: string, before?: unknown): unknown;
}

const lines = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
const isLink = (part: string): boolean => /^https?:\/\//i.test(part);

const plain = (rows?: number, hintKey?: TextForm["hintKey"]): TextForm => ({
  rows,
  hintKey,
  write: (value) => String(value ?? ""),
  read: (text) => text.trim() || null,
});

const list: TextForm = {
  rows: 3,
  hintKey: "list",
  write: (value) => ((value ?? []) as string[]).join("\n"),
  read: lines,
};

const PARTS = " | ";
const partsOf = (text: string): string[] => text.split("|").flatMap((part) => part.trim() || []);
const writeAgent = ({ name, email, phone, url }: Agent): string =>
  [name, email, phone, url].filter(Boolean).join(PARTS);

function readAgent(text: string): Agent {
  const agent: Agent = {};
  for (const part of partsOf(text)) {
    if (isLink(part)) agent.url = part;
    else if (/^\S+@\S+$/.test(part)) agent.email = part;
    else if (/^[+(\d][\d ()./-]{5,}$/.test(part)) agent.phone = part;
    else agent.name = agent.name ? agent.name + PARTS + part : part;
  }
  return agent;
}

const agents: TextForm = {
  rows: 2,
  hintKey: "agents",
  write: (value) => ((value ?? []) as Agent[]).map(writeAgent).join("\n"),
  // An agent whose line is untouched keeps what the line does not show, such as its ORCID.
  read: (text, before) =>
    lines(text).map(
      (line) => ((before ?? []) as Agent[]).find((agent) => writeAgent(agent) === line) ?? readAgent(line),
    ),
};

const publisher: TextForm = {
  hintKey: "publisher",
  write: (value) => writeAgent(value ?? {}),
  read: (text) => (text.trim() ? readAgent(text) : null),
};

const license: TextForm = {
  hintKey: "license",
  write(value) {
    const { id, title = id, url } = (value ?? {}) as NonNullable<DatasetDocument["license"]>;
    return [title, url].filter(Boolean).join(PARTS);
  },
  read(text) {
    const parts = partsOf(text);
    return parts.length > 0 ? { title: parts.find((part) => !isLink(part)), url: parts.find(isLink) } : null;
  },
};

/** Any other word is sent as it is, for the server to refuse. */
const accessRights: TextForm = {
  ...plain(undefined, "accessRights"),
  read: (text) => findAccessRights(text) ?? (text.trim() || null),
};

/** The API can override the other fields too. */
export const TEXT_FORMS: [DatasetField, TextForm][] = [
  ["title", plain()],
  ["description", plain(6, "description")],
  ["keywords", list],
  ["themes", list],
  ["publisher", publisher],
  ["license", license],
  ["contacts", agents],
  ["creators", agents],
  ["rights", plain()],
  ["accessRights", accessRights],
  ["landingPage", plain()],
  ["lineage", plain(2)],
];

/** Too structured to retype, but a curator may need them out of sight. */
export const HIDEABLE_FIELDS: DatasetField[] = [
  "distributions",
  "spatial",
  "areas",
  "periods",
  "identifiers",
  "kind",
  "service",
  "relations",
  "concepts",
  "groups",
  "contributors",
  "created",
  "conformsTo",
  "resolution",
  "referenceSystems",
  "thumbnails",
  "legislation",
  "hvdCategories",
  "extras",
  "statements",
];
