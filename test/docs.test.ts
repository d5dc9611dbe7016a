import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { createProgram } from "@/cli/program";
import { Settings } from "@/lib/config";

const read = (path: string) => readFileSync(path, "utf8");
const PAGES = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function commandsOf(parent: Command, prefix = ""): { name: string; flags: string[] }[] {
  const visible = parent
    .createHelp()
    .visibleCommands(parent)
    .filter((command) => command.name() !== "help");
  return visible.flatMap((command) => {
    const name = prefix + command.name();
    const flags = command
      .createHelp()
      .visibleOptions(command)
      .flatMap(({ long = "", argChoices }) => (argChoices ? `${long} ${argChoices.join("\\|")}` : long));
    return command.commands.length
      ? commandsOf(command, `${name} `)
      : [{ name, flags: flags.filter((flag) => !["--help", "--json"].includes(flag)) }];
  });
}

test("docs/settings.md has a row for every setting, and for nothing else", () => {
  const documented = [...read("docs/settings.md").matchAll(/^\| `([A-Z_]+)`/gm)].map(([, name]) => name);
  expect(documented.sort()).toEqual(Object.keys(Settings.shape).sort());
});

test("docs/cli.md has a row for every command, and names its options and their choices", () => {
  const manual = read("docs/cli.md");
  const commands = commandsOf(createProgram());
  expect(commands.length).toBeGreaterThan(20);
  expect(
    commands.map(({ name }) => name).filter((name) => !new RegExp(`^\\| \`${name}[ \`]`, "m").test(manual)),
  ).toEqual([]);
  expect(commands.flatMap(({ flags }) => flags).filter((flag) => !manual.includes(flag))).toEqual([]);
});

test("the README lists every page, and every link leads to a file and a heading", () => {
  expect(PAGES.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
  const broken = ["README.md", ...PAGES].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
