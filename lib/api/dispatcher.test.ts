import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { configure } from "@/lib/config";
import { type Caller, createCaller } from "@/test/support/api";
import { checkingReplies } from "@/test/support/check-replies";
import { useDatabase } from "@/test/support/database";
import { sessionCookie } from "@/test/support/session";
import { clientAddress } from "./client-address";
import { MAX_JSON_BYTES } from "./read-body";
import { route } from "./route";
import { serveV1 } from "./v1";

useDatabase();

const Thing = z.object({
  id: z.string().optional(),
  tags: z.array(z.string()).optional(),
  size: z.coerce.number().optional(),
});
const spec = { summary: "", access: "public", input: Thing, output: Thing } as const;
const dispatch = serveV1([
  route({ ...spec, method: "GET", path: "/things/{id}" }, async (_actor, input) => input),
  route(
    { ...spec, method: "PUT", path: "/things/{id}", access: "account.use" },
    async (_actor, input) => input,
  ),
  route({ ...spec, method: "POST", path: "/things/sweep", output: undefined }, async () => {}),
  route({ ...spec, method: "GET", path: "/crash" }, () => Promise.reject(new Error("postgres://secret"))),
  checkingReplies(route({ ...spec, method: "GET", path: "/lie" }, async () => ({ id: 1 }) as never)),
]);

const call = (method: string, path: string, headers = {}, body?: BodyInit) =>
  dispatch(
    new Request(`http://127.0.0.1:3000/api/v1${path}`, {
      method,
      headers,
      body,
      duplex: "half",
    } as RequestInit),
  );

let publisher: Caller;
let bearer: object;
beforeAll(async () => {
  publisher = await createCaller("publisher");
  bearer = { authorization: `bearer ${publisher.token}` };
});

describe("routing", () => {
  it("prefers a literal segment, even when only the parameter's route has the method", async () => {
    expect((await call("POST", "/things/sweep")).status).toBe(204);
    const wrong = await call("GET", "/things/sweep");
    expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, "POST, OPTIONS"]);
  });

  it("answers an unknown path with a problem", async () => {
    const reply = await call("GET", "/nothing");
    expect(reply.headers.get("content-type")).toBe("application/problem+json");
    expect(await reply.json()).toMatchObject({ status: 404, code: "not_found" });
  });

  it("answers HEAD without a body", async () => {
    const reply = await call("HEAD", "/things/1");
    expect([reply.status, await reply.text()]).toEqual([200, ""]);
  });

  it("gives a route any text in its path unchanged", async () => {
    const ids = fc.string({ unit: "grapheme", minLength: 1 }).filter((id) => !/^(\.\.?|sweep)$/.test(id));
    await fc.assert(
      fc.asyncProperty(ids, async (id) => {
        expect(await (await call("GET", `/things/${encodeURIComponent(id)}`)).json()).toEqual({ id });
      }),
      { seed: 1 },
    );
    expect((await call("GET", "/things/%E0%A4")).status).toBe(400);
  });
});

describe("input", () => {
  it("lets the path beat the body, and the body beat the query", async () => {
    const reply = await call("PUT", "/things/a?size=1&tags=x", bearer, '\uFEFF{"id":"b","size":2}');
    expect(await reply.json()).toEqual({ id: "a", size: 2, tags: ["x"] });
  });

  it("drops empty values and replaces NUL", async () => {
    expect(await (await call("GET", "/things/a?size=&tags=x&tags=y%00")).json()).toEqual({
      id: "a",
      tags: ["x", "y\uFFFD"],
    });
  });

  it("names the field at fault", async () => {
    const reply = await call("PUT", "/things/a", bearer, '{"tags":["x",2]}');
    expect(await reply.json()).toMatchObject({ status: 400, errors: [{ field: "tags.1" }] });
  });

  it.each([
    ["{", /not valid JSON/],
    ["[]", /must be a JSON object/],
    [Buffer.from('{"id":"\xE9"}', "latin1"), /not UTF-8/],
    [`{"a":${"[".repeat(200_000)}${"]".repeat(200_000)}}`, /nested more than 32/],
  ])("refuses a bad body with its cause (%#)", async (body, cause) => {
    const reply = await call("PUT", "/things/a", bearer, body);
    expect(await reply.json()).toMatchObject({ status: 400, detail: expect.stringMatching(cause) });
  });

  it("reads nothing before authorising, and no more than the limit after", async () => {
    let sent = 0;
    const endless = () =>
      new ReadableStream(
        {
          pull: (stream) => {
            sent += 65_536;
            stream.enqueue(new Uint8Array(65_536));
          },
        },
        { highWaterMark: 0 },
      );
    expect([(await call("PUT", "/things/a", {}, endless())).status, sent]).toEqual([401, 0]);
    expect([(await call("PUT", "/things/a", bearer, endless())).status, sent]).toEqual([
      413,
      MAX_JSON_BYTES + 65_536,
    ]);
  });
});

describe("replies", () => {
  it("keeps an unexpected error's text to the log", async () => {
    const reply = await call("GET", "/crash");
    expect(reply.status).toBe(500);
    expect(await reply.text()).not.toContain("secret");
  });

  it("fails, under test, a reply that breaks its schema", async () => {
    expect(await (await call("GET", "/lie")).text()).toContain("broke its schema");
  });

  it("opens only public reads to other origins", async () => {
    const allowed = async (...request: Parameters<typeof call>) =>
      (await call(...request)).headers.get("access-control-allow-origin");
    expect(await allowed("GET", "/things/a")).toBe("*");
    expect(await allowed("PUT", "/things/a", bearer)).toBeNull();
    expect(await allowed("OPTIONS", "/things/sweep")).toBeNull();
  });
});

describe("authentication", () => {
  it("refuses a bad token even on a public route, and takes a forged cookie for none", async () => {
    expect((await call("GET", "/things/a", { authorization: "Bearer hm_guess" })).status).toBe(401);
    expect((await call("PUT", "/things/a", { cookie: "harvest.session=guess" })).status).toBe(401);
  });

  it.each([
    [{ "sec-fetch-site": "same-origin", origin: "http://localhost:3000" }, 200],
    [{ origin: "http://localhost:3000", host: "localhost:3000" }, 200],
    [{ origin: "http://127.0.0.1:3000", host: "inner-name" }, 200],
    [{}, 200],
    [{ "sec-fetch-site": "same-site", origin: "http://localhost:4000" }, 403],
    [{ "sec-fetch-site": "cross-site" }, 403],
    [{ origin: "http://localhost:4000", host: "localhost:3000" }, 403],
    [{ origin: "null" }, 403],
  ])("answers a write by cookie with %j with %i", async (headers, status) => {
    expect(
      (await call("PUT", "/things/a", { ...(await sessionCookie(publisher.id)), ...headers })).status,
    ).toBe(status);
  });

  it.each([
    [0, "192.0.2.66, 198.51.100.1", "198.51.100.1"],
    [1, "192.0.2.66, 203.0.113.9:4711, ::ffff:10.0.0.1", "203.0.113.9"],
    [2, "::ffff:203.0.113.9", "203.0.113.9"],
    [1, "[2001:db8:1:2:3::4]:443, 10.0.0.1", "2001:db8:1:2"],
    [0, "", "unknown"],
  ])("with %i trusted proxies reads %j as %s", (proxies, forwarded, address) => {
    configure({ HARVEST_TRUSTED_PROXIES: String(proxies) });
    expect(clientAddress(new Headers({ "x-forwarded-for": forwarded }))).toBe(address);
  });
});
