import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createTranslator } from "use-intl/core";
import { expect, test } from "vitest";
import { AREAS } from "@/lib/messages/areas";
import { ENGLISH_PAGES } from "@/lib/messages/en/pages";

const FILES = ["app", "components", "lib/client"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => /(?<!\.test)\.tsx?$/.test(path));
const read = (path) => readFileSync(path, "utf8");
const isClient = (path) => read(path).startsWith('"use client"');

const entriesOf = (node, path = []) =>
  typeof node === "string"
    ? [[path.join("."), node]]
    : Object.entries(node).flatMap(([name, child]) => entriesOf(child, [...path, name]));
const MESSAGES = entriesOf(ENGLISH_PAGES);

/** The keys that a file names: whole, with a variable part, or as a table such as `messages.terms.fields`. */
function keysIn(path) {
  const source = read(path);
  const quoted = [...source.matchAll(/["`](\w+\.(?:[\w.-]|\$\{[^}]+\})+)["`]/g)].map(([, key]) => key);
  const tables = [...source.matchAll(/\bmessages\.(\w+\.[\w.]+)/g)].map(([, key]) => `${key}.\${name}`);
  const patterns = [...quoted, ...tables].map(
    (key) =>
      new RegExp(
        `^${key
          .split(/\$\{[^}]+\}/)
          .map((part) => part.replaceAll(".", "\\."))
          .join("[^.]+")}$`,
      ),
  );
  return MESSAGES.map(([key]) => key).filter((key) => patterns.some((pattern) => pattern.test(key)));
}

/** The project's files that a file loads when it runs. */
function importsOf(path) {
  const source = read(path).replace(/^(?:import|export) type [^;]*;/gm, "");
  return [...source.matchAll(/(?:from |import\()"((?:@\/|\.)[^"]*)"/g)].flatMap(([, name]) => {
    const stem = name.startsWith("@/") ? name.slice(2) : join(dirname(path), name);
    return [".ts", ".tsx", "/index.ts"].map((ending) => stem + ending).find(existsSync) ?? [];
  });
}

function reachedFrom(roots, follows = (_path) => true) {
  const reached = new Set(roots);
  for (const path of reached) for (const next of importsOf(path)) if (follows(next)) reached.add(next);
  return [...reached];
}

test("every message is used", () => {
  const used = new Set(FILES.flatMap(keysIn));
  expect(MESSAGES.map(([key]) => key).filter((key) => !used.has(key))).toEqual([]);
});

test("every message is valid ICU, and leaves no mark of its syntax on the page", () => {
  const faults = [];
  const t = createTranslator({
    locale: "en-GB",
    messages: ENGLISH_PAGES,
    onError: ({ message }) => faults.push(message),
  });
  const withBraces = MESSAGES.filter(([key, text]) => {
    const values = [...text.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 2]);
    const tags = [...text.matchAll(/<(\w+)>/g)].map(([, name]) => [name, String]);
    return /[{}<>#]/.test(t.markup(key, Object.fromEntries([...values, ...tags])));
  });
  expect(faults).toEqual([]);
  // An apostrophe before a brace escapes it, which only this message means to do.
  expect(withBraces.map(([key]) => key)).toEqual(["apiDocs.listsText"]);
});

test("no catalog is bundled into the browser's JavaScript", () => {
  const bundled = reachedFrom(FILES.filter(isClient));
  expect(bundled).toContain("lib/client/api.ts");
  expect(bundled.filter((path) => path.startsWith("lib/messages/en/"))).toEqual([]);
});

test("browser code uses only the areas that its page is sent", () => {
  const staffSections = FILES.filter(
    (path) => /layout\.tsx$/.test(path) && read(path).includes("StaffMessages"),
  ).map(dirname);
  const pages = FILES.filter((path) => /^app\/.*(page|layout|error|not-found)\.tsx$/.test(path));
  const staffPages = pages.filter((path) => staffSections.some((folder) => path.startsWith(`${folder}/`)));
  const publicPages = pages.filter((path) => !staffPages.includes(path));
  // Staff meet these two on public pages.
  const [header, curation] = ["components/shell/staff.tsx", "components/dataset/admin-actions.tsx"];

  function unsent(roots, areas) {
    const follows = (path) => !path.startsWith("lib/") || path.startsWith("lib/client/");
    const reach = (from) =>
      reachedFrom(from, (path) => follows(path) && path !== header && path !== curation);
    const keys = reach(reach(roots).filter(isClient)).flatMap(keysIn);
    expect(keys.length).toBeGreaterThan(10);
    return keys.filter((key) => !areas.includes(key.split(".")[0]));
  }

  expect(unsent(publicPages, AREAS.everyone)).toEqual([]);
  expect(unsent([header], [...AREAS.everyone, ...AREAS.signedIn])).toEqual([]);
  expect(unsent([...staffPages, curation], [...AREAS.everyone, ...AREAS.staff])).toEqual([]);
});
