import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId === "messages/no-bare-text" });

async function faultsIn(code, filePath = "components/a.tsx") {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result!.fatalErrorCount).toBe(0);
  return result!.errorCount;
}

test.each([
  "<p>Hello</p>",
  "<p>{count} more</p>",
  "<p>Übersicht</p>",
  '<p>{isOpen ? "less" : t("a.more")}</p>',
  "<p>{`${count} rows`}</p>",
  '<input placeholder="search" />',
  '<nav aria-label={name ?? "main"} />',
  '<Form submitLabel="go" />',
  '[{ header: "size" }]',
  'const TABS = [["a", "Rows"]]',
  'toast("saved")',
  "const sentence = `Deleted ${name}.`",
  "const count = `${total} waiting`",
  'throw new Error("Choose a well-known column.")',
])("%s is refused", async (code) => {
  expect(await faultsIn(code)).toBe(1);
});

test.each([
  '<p title={t("a.title")}>{t("a.text", { count })} · {name} (+{more})</p>',
  '<a className="link block" rel="nofollow noreferrer" href={`/datasets/${id}`} />',
  'const LOOK = { md: "min-h-9 px-3.5 text-sm" }; clsx("link block", isOpen && "flex grow")',
  '"use client"; import { a } from "./a"; type Tone = "Very loud"',
  '<Status status="failed" label={t(`terms.statuses.${status}`)} />',
  'if (event.key === "Enter") close()',
  'api.post("/tables/drop", { format: "CSV" })',
])("%s is allowed", async (code) => {
  expect(await faultsIn(code)).toBe(0);
});

test("it holds for pages and browser code, but not for the server", async () => {
  const paths = ["app/a/page.tsx", "lib/client/a.ts", "app/a/route.ts", "lib/api/a.ts"];
  const faults = await Promise.all(paths.map((path) => faultsIn('const a = "Try again."', path)));
  expect(faults).toEqual([1, 1, 0, 0]);
});
