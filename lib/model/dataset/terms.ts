import { findAccessCode, findAccessRights, saysOnlyAccess, strictest } from "../../vocabulary/access-rights";
import type { DatasetDocument, Distribution, Terms } from "./dataset";
import { sameLicense } from "./labels";

/** Where DCAT-US, and the portals that copy it, keep access rights. */
const ACCESS_EXTRAS = ["accessLevel", "access_level", "public_access_level", "accessRights", "access_rights"];

/** The terms that hold for a file: its own, and otherwise its dataset's. */
export function termsOfFile(file: Distribution, dataset: Terms): Terms {
  return {
    license: file.license ?? dataset.license,
    rights: file.rights ?? dataset.rights,
    accessRights: file.accessRights ?? dataset.accessRights,
  };
}

/**
 * Says each term once. One that every file states becomes the dataset's, and a file keeps those in which it
 * differs. A dataset whose files disagree gets none of theirs.
 */
export function withTermsInPlace(mapped: DatasetDocument): DatasetDocument {
  const document = withAccessRights(mapped);
  if (!document.distributions.some((file) => file.license ?? file.rights ?? file.accessRights))
    return document;

  const dataset = { ...document };
  const files = document.distributions.map((file) => ({ ...withAccessCodesRead(file) }));
  const share = <Field extends keyof Terms>(
    field: Field,
    same: (a: Terms[Field], b: Terms[Field]) => boolean,
  ): void => {
    const [whole, parts]: [Terms, Terms[]] = [dataset, files];
    const first = parts[0]?.[field];
    if (parts.every((part) => same(part[field], first))) whole[field] ??= first;
    for (const part of parts) if (same(part[field], whole[field])) part[field] = undefined;
  };
  share("license", sameLicense);
  share("rights", Object.is);
  share("accessRights", Object.is);
  return { ...dataset, distributions: files.filter((file) => Object.values(file).some(Boolean)) };
}

/**
 * Moves access rights into their field from among the rights and the extras. Many sources put them there, and
 * so do the documents of format 1.
 */
export function withAccessRights(stored: DatasetDocument): DatasetDocument {
  const document = withAccessCodesRead(stored);
  const { extras = {}, accessRights } = document;
  const name = ACCESS_EXTRAS.find((each) => findAccessRights(extras[each]));
  if (!name) return document;

  const { [name]: term = "", ...rest } = extras;
  const others = Object.keys(rest).length > 0 ? rest : undefined;
  return {
    ...document,
    accessRights: strictest([accessRights, findAccessRights(term)]),
    extras: saysOnlyAccess(term) ? others : extras,
  };
}

function withAccessCodesRead<Holder extends Terms>(holder: Holder): Holder {
  const lines = holder.rights?.split("\n") ?? [];
  const coded = strictest(lines.map(findAccessCode));
  if (!coded) return holder;
  const words = lines.filter((line) => !(findAccessCode(line) && saysOnlyAccess(line)));
  return {
    ...holder,
    rights: words.join("\n").trim() || undefined,
    accessRights: strictest([holder.accessRights, coded]),
  };
}
