import { createTranslator } from "use-intl/core";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { db } from "@/lib/db";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { ENGLISH_PAGES } from "@/lib/messages/en/pages";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { sessionCookie } from "../support/session";
import { createWorld, ROLES } from "./table";

// Next.js gives a page its request through these, which work only inside its server.
const request = vi.hoisted(() => ({ headers: new Headers() }));
vi.mock("next/headers", () => ({ headers: async () => request.headers, cookies: async () => new Map() }));
vi.mock("next/server", () => ({ connection: async () => {} }));
vi.mock("next-intl/server", () => ({ getTranslations: async () => translator }));
vi.mock("next-intl", () => ({ useTranslations: () => translator }));
const translator = createTranslator({ locale: "en", messages: ENGLISH_PAGES });

const OPEN = ["shown", "shown", "shown", "shown"];
const STAFF = ["/login", "shown", "shown", "shown"];
const OWNER = ["/login", "not found", "shown", "shown"];
const ADMIN = ["/login", "/no-access", "/no-access", "shown"];

/** What a visitor, another publisher, the owner and an administrator each meet. A path is a redirect. */
const PAGES: Record<string, string[]> = {
  "/": OPEN,
  "/account": STAFF,
  "/admin": ["/login", "/no-access", "/no-access", "/admin/users"],
  "/admin/audit": ADMIN,
  "/admin/organisations": ADMIN,
  "/admin/settings": ADMIN,
  "/admin/users": ADMIN,
  "/api/docs": OPEN,
  "/approvals": ADMIN,
  // The dataset is still waiting for approval.
  "/datasets/[id]": ["not found", "not found", "shown", "shown"],
  "/datasets/new": STAFF,
  "/datastore/status": STAFF,
  "/datastore/status/[id]": OWNER,
  "/history": STAFF,
  "/jobs/[id]": OWNER,
  "/login": ["shown", "/repositories", "/repositories", "/repositories"],
  "/login/forgot": OPEN,
  "/no-access": ["/login", "shown", "shown", "/"],
  "/notifications": STAFF,
  "/repositories": STAFF,
  "/repositories/[id]": OWNER,
  "/repositories/[id]/edit": OWNER,
  "/repositories/import": STAFF,
  "/repositories/new": STAFF,
  "/set-password": OPEN,
  "/setup": OPEN,
};

const pages = new Map(
  Object.entries(import.meta.glob<{ default: (props: object) => unknown }>("../../app/**/page.tsx")).map(
    ([file, load]) => [file.slice("../../app".length, -"/page.tsx".length) || "/", load],
  ),
);

useDatabase();

const cookies: Record<string, HeadersInit> = { visitor: {} };
/** By the first segment of a page's path. */
let ids: Record<string, string>;

beforeAll(async () => {
  const callers = await createWorld();
  for (const [role, { id }] of Object.entries(callers)) cookies[role] = await sessionCookie(id);

  const repository = await createRepository({ organisationId: callers.owner.organisationId, review: "all" });
  const [dataset] = await seedDatasets(repository, [{ title: "Waiting" }]);
  const job = await queueHarvest(callers.admin.actor, { repositoryId: repository.id, mode: "full" });
  const table = await db.dataTable.create({
    data: { datasetKey: dataset!.key, title: "Wards", url: "https://example.org/a.csv" },
  });
  ids = { datastore: table.id, repositories: repository.id, datasets: dataset!.id, jobs: job.id };
});

async function visit(path: string, role: string) {
  request.headers = new Headers(cookies[role]);
  const { default: page } = await pages.get(path)!();
  try {
    await page({
      params: Promise.resolve({ id: ids[path.split("/")[1]!] }),
      searchParams: Promise.resolve({}),
    });
    return "shown";
  } catch (error) {
    const [kind, detail, target] = String((error as { digest?: string }).digest).split(";");
    if (kind === "NEXT_REDIRECT") return target!.split("?")[0];
    if (detail === "404") return "not found";
    throw error;
  }
}

it("lists every page", () => {
  expect(Object.keys(PAGES).sort()).toEqual([...pages.keys()].sort());
});

describe.each(Object.entries(PAGES))("%s", (path, expected) => {
  it(`meets ${ROLES.join(", ")} with ${expected.join(", ")}`, async () => {
    const met = [];
    for (const role of ROLES) met.push(await visit(path, role));
    expect(met).toEqual(expected);
  });
});
