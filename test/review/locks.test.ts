import { describe, expect, test } from "vitest";
import { draftRevisions } from "@/lib/catalog/compare-records";
import { originalHashOf } from "@/lib/catalog/fingerprint";
import { hasMaskedValues } from "@/lib/catalog/original";
import { storeRevisions } from "@/lib/catalog/store-revisions";
import { readRecordSummaries } from "@/lib/catalog/stored-records";
import { db, query, transaction } from "@/lib/db";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { termsOfFile } from "@/lib/model/dataset/terms";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";

useDatabase();

const OLD = { title: "Old", slug: "old", translations: { en: { title: "Old" }, de: { title: "Alt" } } };

const withLockedTitle = (draft) => withLocked("title", OLD, draft);

async function withLocked(field, old, draft) {
  const repository = await createRepository();
  await seedDatasets(repository, [{ remoteId: "1", ...old }]);
  const record = {
    remoteId: "1",
    document: normaliseDataset(draft),
    original: "As sent",
    originalType: "text/plain",
  };
  const known = await readRecordSummaries(query, repository.id, ["1"]);
  const drafts = await draftRevisions([record], known, { lockedFields: [field] });
  await transaction((tx) => storeRevisions(tx, { repository, drafts, seenAtSource: true }));
  return drafts;
}

test("a locked title keeps its translations and its slug, whatever languages come or go", async () => {
  const translations = { en: { title: "New" }, fr: { title: "Nouveau" } };
  expect(await withLockedTitle({ title: "New", slug: "new", translations })).toEqual([]);
});

test("the other fields' translations still follow the source, and the original is marked as masked", async () => {
  const [draft] = await withLockedTitle({
    ...OLD,
    translations: { de: { title: "Neu", description: "Text" } },
  });
  expect(draft.document.translations).toEqual({
    en: { title: "Old" },
    de: { title: "Alt", description: "Text" },
  });
  expect(draft.content.originalHash).toBe(originalHashOf("As sent", ["title"]));
});

test("a revision says whether a lock masked a value, and one of format 1 is asked by its hash", async () => {
  await withLockedTitle({ title: "New", description: "Text" });
  const revisions = await db.revision.findMany({ orderBy: { id: "desc" }, take: 2 });
  const answers = () => Promise.all(revisions.map(({ id }) => hasMaskedValues(id)));
  expect(revisions.map(({ masked }) => masked)).toEqual([true, false]);
  expect(await answers()).toEqual([true, false]);
  await db.revision.updateMany({ data: { masked: null } });
  expect(await answers()).toEqual([true, false]);
});

const [FREE, STRICT] = ["publicdomain/zero/1.0/", "licenses/by-nc/4.0/"].map((path) => ({
  url: `https://creativecommons.org/${path}`,
}));

describe.each([
  ["license", FREE, STRICT],
  ["rights", "Free.", "No resale."],
  ["accessRights", "public", "non-public"],
])("a lock on %s", (field, free, strict) => {
  const photos = (ofDataset, ...ofFiles) => ({
    title: "Photos",
    [field]: ofDataset,
    distributions: ofFiles.map((term, n) => ({
      title: `Layer ${n}`,
      accessUrl: `https://example.org/${n >> 1}`,
      [field]: term,
    })),
  });

  test.each([
    [
      "moves from the dataset to its files",
      photos(strict, undefined, undefined),
      photos(undefined, free, strict),
    ],
    ["changes on one of two files", photos(undefined, free, strict), photos(undefined, free, free)],
    [
      "stays as it is on files with one address",
      photos(undefined, free, strict),
      photos(undefined, free, strict),
    ],
  ])("holds when the term %s", async (_how, old, draft) => {
    expect(await withLocked(field, old, draft)).toEqual([]);
  });

  test("leaves a new file its own term, and marks the original as masked", async () => {
    const [{ document, content }] = await withLocked(
      field,
      photos(strict, undefined),
      photos(strict, free, undefined, free),
    );
    expect(document.distributions.map((file) => termsOfFile(file, document)[field])).toMatchObject([
      strict,
      strict,
      free,
    ]);
    expect(content.masked).toBe(true);
  });
});
