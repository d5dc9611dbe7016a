import type { Agent, DatasetDocument, DatasetField } from "@/lib/model/dataset";

/** How a field's value is typed into the editor and read back. Blank text is null, which hides the field. */
export interface TextForm {
  hint?: string;
  rows?: number;
  write(value: unknown): string;
  read(text: string): unknown;
}

const lines = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
const isLink = (part: string): boolean => /^https?:\/\//i.test(part);

const plain = (rows?: number, hint?: string): TextForm => ({
  rows,
  hint,
  write: (value) => String(value ?? ""),
  read: (text) => text.trim() || null,
});

const list: TextForm = {
  rows: 3,
  hint: "One on each line.",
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
  hint: "One on each line: name | email | phone | website.",
  write: (value) => ((value ?? []) as Agent[]).map(writeAgent).join("\n"),
  read: (text) => lines(text).map(readAgent),
};

const publisher: TextForm = {
  hint: "Name | email | phone | website.",
  write: (value) => writeAgent(value ?? {}),
  read: (text) => (text.trim() ? readAgent(text) : null),
};

const license: TextForm = {
  hint: "Name | address of its text.",
  write(value) {
    const { id, title = id, url } = (value ?? {}) as NonNullable<DatasetDocument["license"]>;
    return [title, url].filter(Boolean).join(PARTS);
  },
  read(text) {
    const parts = partsOf(text);
    return parts.length > 0 ? { title: parts.find((part) => !isLink(part)), url: parts.find(isLink) } : null;
  },
};

/** The API can override the other fields too. */
export const TEXT_FORMS: [DatasetField, TextForm][] = [
  ["title", plain()],
  ["description", plain(6, "Plain text, Markdown or HTML.")],
  ["keywords", list],
  ["themes", list],
  ["publisher", publisher],
  ["license", license],
  ["contacts", agents],
  ["creators", agents],
  ["rights", plain()],
  ["landingPage", plain()],
];

/** Too structured to retype, but a curator may need them out of sight. */
export const HIDEABLE_FIELDS: DatasetField[] = ["distributions", "spatial", "identifiers", "extras"];
