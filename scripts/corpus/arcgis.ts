import arcgis from "@/lib/harvesters/arcgis";
import { type CheckResult, type CorpusCheck, type CorpusFile, differences } from "./check";
import { comparePage, type ExpectedJson, replay } from "./replay-json";

interface Expected extends ExpectedJson {
  folders?: string[];
  error?: { code: number; message: string };
}

const ROOT = "/arcgis/rest/services";

export default {
  protocol: "arcgis",
  async check(file) {
    const { error, folders } = file.expected;
    if (!error) return folders ? checkDirectory(file) : checkService(file);

    const result = await replay(arcgis, ROOT, () => file.bytes);
    const says = result.error?.message.includes(error.code === 499 ? "token" : error.message);
    return { items: result.items, problems: differences({ "refused with the cause": [says, true] }) };
  },
} satisfies CorpusCheck<Expected>;

function pathOf({ kind }: Expected): string {
  return /\/arcgis[^?]*/.exec(kind)?.[0].replace("<name>", "Sample") ?? ROOT;
}

async function checkDirectory({ bytes, expected }: CorpusFile<Expected>): Promise<CheckResult> {
  const result = await replay(arcgis, pathOf(expected), ({ pathname }) => {
    if (pathname === pathOf(expected)) return bytes;
    return pathname.endsWith("Server") ? { currentVersion: 10.71 } : { services: [] };
  });
  const opened = result.requests
    .slice(1)
    .flatMap(({ pathname }) => (pathname.endsWith("Server") ? [] : pathname));
  const problems = [
    ...comparePage(result, withServiceName(expected, expected.first?.title)).problems,
    ...differences({ folders: [opened.sort(), expected.folders?.map((name) => `${ROOT}/${name}`).sort()] }),
  ];
  // These descriptions are not from the corpus, so they stay out of its report.
  return { items: [], problems };
}

/** The corpus gives titles as they stand. The harvester prefers the service's name to a path or a file name. */
async function checkService({ bytes, expected }: CorpusFile<Expected>): Promise<CheckResult> {
  const path = pathOf(expected);
  const result = await replay(arcgis, path, () => bytes);
  const isRealTitle = !/^$|\/|\.aprx$/.test(expected.first?.title ?? "");
  return comparePage(result, isRealTitle ? expected : withServiceName(expected, path.split("/").at(-2)));
}

function withServiceName(expected: Expected, name: string | null | undefined): Expected {
  const title = name?.split("/").at(-1)?.replaceAll("_", " ") ?? null;
  return { ...expected, first: { identifier: expected.first?.identifier ?? null, title } };
}
