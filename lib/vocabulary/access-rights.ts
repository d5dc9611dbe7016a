import { z } from "zod";

/** From the most open to the most closed. */
export const AccessRights = z.enum(["public", "restricted", "non-public"]);
export type AccessRights = z.infer<typeof AccessRights>;

const EU = "http://publications.europa.eu/resource/authority/access-right/";
const OPENAIRE = "info:eu-repo/semantics/";

/** How each is written on a page, in the EU's code list, in DCAT-US and by OpenAIRE. */
export const ACCESS_NAMES = {
  public: { label: "Public", eu: `${EU}PUBLIC`, us: "public", openaire: `${OPENAIRE}openAccess` },
  restricted: {
    label: "Restricted",
    eu: `${EU}RESTRICTED`,
    us: "restricted public",
    openaire: `${OPENAIRE}restrictedAccess`,
  },
  "non-public": {
    label: "Non-public",
    eu: `${EU}NON_PUBLIC`,
    us: "non-public",
    openaire: `${OPENAIRE}closedAccess`,
  },
} satisfies Record<AccessRights, Record<string, string>>;

/** The code lists of the EU, OpenAIRE, COAR, Eprints and INSPIRE. */
const CODE =
  /^(?:https?:\/\/\S+\/(?:access-right|access_right|accessRights|LimitationsOnPublicAccess|eu-repo\/semantics)\/|info:eu-repo\/semantics\/)([\w-]+)\/?$/;
const BARE_EU_CODE = /^(?:PUBLIC|RESTRICTED|NON_PUBLIC)$/;

/** In lower case, with letters and digits only. Those that begin with "c" and a number are COAR's. */
const SPELLINGS: [AccessRights, RegExp][] = [
  ["public", /^(?:public|open(?:access)?|(?:licence)?unrestricted|nolimitations|cabf2)$/],
  [
    "restricted",
    /^(?:restricted(?:public|access)?|embargoed(?:access)?|inspiredirectivearticle131[a-h]|c16ec|cf1cf)$/,
  ],
  [
    "non-public",
    /^(?:nonpublic|closed(?:access)?|metadataonlyaccess|private|sensitive|confidential|inconfidence|(?:top)?secret|c14cb)$/,
  ],
];
/** These give a reason or a grade as well, which three values cannot hold. */
const SAYS_MORE = /embargo|c_f1cf|article13|sensitive|confiden|secret|metadata|c_14cb/i;

/** Reads a code or a word from a field that is about access. */
export function findAccessRights(term: string | null | undefined): AccessRights | undefined {
  if (!term) return undefined;
  const word = (CODE.exec(term)?.[1] ?? term).toLowerCase().replace(/[\s_-]/g, "");
  return SPELLINGS.find(([, spelling]) => spelling.test(word))?.[0];
}

/** Among other terms of use only a code counts: there "restricted" may be about reuse. */
export function findAccessCode(term: string | undefined): AccessRights | undefined {
  return term && (CODE.test(term) || BARE_EU_CODE.test(term)) ? findAccessRights(term) : undefined;
}

/** Whether nothing is lost when the term gives way to the access rights that it names. */
export const saysOnlyAccess = (term: string): boolean => !!findAccessRights(term) && !SAYS_MORE.test(term);

/** Where a record says several things, the most closed one holds. */
export function strictest(stated: (AccessRights | undefined)[]): AccessRights | undefined {
  return AccessRights.options.findLast((level) => stated.includes(level));
}
