import { chmodSync, readFileSync } from "node:fs";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { configure } from "@/lib/config";
import { createHttpClient } from "@/lib/http/client";
import { startSource } from "../sources/source";
import { freePort } from "../support/cli";
import { useDatabase } from "../support/database";
import { serveInTest } from "../support/serve-in-test";
import { harvestUrl } from "./harvest-url";
import { workshop } from "./real-server";

useDatabase();
const squid = workshop();
const port = await freePort();

beforeAll(async () => {
  // Debian's own rules, on a port and in a folder of this test's, with one path that the operator has blocked.
  const stock = readFileSync("/etc/squid/squid.conf", "utf8").replace(
    /^(?:http_port|coredump_dir|include) .*/gm,
    "",
  );
  squid.write({
    "squid.conf": `acl blocked urlpath_regex ^/blocked
http_access deny blocked
${stock}
http_port 127.0.0.1:${port}
visible_hostname proxy.test
dns_nameservers 127.0.0.1
pinger_enable off
pid_filename none
access_log none
cache_log ${squid.folder}/cache.log`,
  });
  chmodSync(squid.folder, 0o777);
  await squid.start("/usr/sbin/squid", ["-N", "-n", `test${port}`, "-f", `${squid.folder}/squid.conf`], port);
  configure({ HARVEST_PROXY_URL: `http://127.0.0.1:${port}` });
});

test("a plain http source is detected and harvested through it", async () => {
  const source = await startSource("ckan", { count: 25, pageSize: 10 });
  onTestFinished(source.close);
  expect((await harvestUrl(source.url, "ckan")).counts).toEqual({ added: 25 });
});

test("requests do go through it, and its own refusal is not taken for the source's", async () => {
  const { url } = await serveInTest((_, __, request) => request.headers.via ?? "directly");
  const http = createHttpClient();
  expect((await http.get(url)).text()).toContain("proxy.test");
  await expect(http.get(`${url}/blocked`)).rejects.toMatchObject({ code: "proxy", remedy: "settings" });
});
