import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createCaller } from "@/test/support/api";
import { startPortal, until } from "@/test/support/cli";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { endlessQuery, servedTable } from "@/test/support/parquet-table";
import { visitorAt } from "@/test/support/visitor";
import { type Measurement, percentile, seconds } from "./measurement";
import { megabytesOf } from "./support/process-memory";
import { sampleDataset, seededRandom } from "./search-corpus";

const STALLED_READERS = 200;
const SLOW_DOWNLOADS = 8;
const HEAVY_QUERIES = 40;
const SLOW_READER_BYTES_PER_SECOND = 50_000;

type Portal = Awaited<ReturnType<typeof startPortal>>;
type Visitor = ReturnType<typeof visitorAt>;

/** What one greedy or slow party costs the others, on the built portal with its default settings. */
export async function run(scale: number): Promise<Measurement[]> {
  const random = seededRandom(7);
  for (let first = 0; first < Math.max(10_000, 20_000 * scale); first += 1000) {
    const drafts = Array.from({ length: 1000 }, (_, index) => sampleDataset(first + index + 1, random));
    await seedDatasets(await createRepository({ importTables: false }), drafts);
  }
  const rows = "SELECT i, md5(i::VARCHAR) || repeat('x', 90) FROM range(400000) t(i)";
  const big = await servedTable({ n: "integer", note: "string" }, rows);
  const small = await servedTable({ ward: "string" }, [["North"]]);
  const { token } = await createCaller("admin");

  const portal = await startPortal({}, ["serve", "--no-worker"]);
  try {
    const feed = await stalledFeedReaders(portal, token);
    const tables = `${portal.url}/api/v1/tables`;
    const newcomer = visitorAt("127.0.0.9");
    await timesOf(newcomer, `${tables}/${small.id}/rows`, 0.5);

    const slow = Array.from({ length: SLOW_DOWNLOADS }, (_, index) => visitorAt(`127.0.1.${index + 1}`));
    await Promise.all(slow.map((visitor) => visitor.open(`${tables}/${big.id}/download`)));
    const downloads = await timesOf(newcomer, `${tables}/${small.id}/download`, 5);
    for (const visitor of slow) visitor.leave();

    const heavy = visitorAt("127.0.0.2");
    let refused = 0;
    for (let sent = 0; sent < HEAVY_QUERIES; sent++) {
      const reply = heavy.read(portal.url + endlessQuery(big));
      reply.then(({ status }) => (refused += Number(status === 429))).catch(() => {});
    }
    await sleep(1000);
    const queries = await timesOf(newcomer, `${tables}/${small.id}/rows`, 5);
    heavy.leave();

    return [
      ...feed,
      waitOf(`A small download beside ${SLOW_DOWNLOADS} slow ones`, downloads),
      waitOf(`A small query beside one client's ${HEAVY_QUERIES} endless ones`, queries),
      { name: "Of those, refused with 429", value: refused, unit: "queries" },
    ];
  } finally {
    await portal.stop();
  }
}

async function stalledFeedReaders(portal: Portal, token: string): Promise<Measurement[]> {
  const [feed, page] = [`${portal.url}/data.json`, `${portal.url}/api/v1/repositories`];
  const staff = visitorAt("127.0.0.3", { authorization: `Bearer ${token}` });
  const whole = (await staff.read(feed)).text;
  const quiet = await timesOf(staff, page, 2);
  const before = megabytesOf(portal, "VmRSS");

  const crowd = visitorAt("127.0.0.2");
  const stalled = Promise.all(Array.from({ length: STALLED_READERS }, () => crowd.open(feed)));
  const start = performance.now();
  const slowlyRead = readSlowly(visitorAt("127.0.0.4"), feed);
  const busy = await timesOf(staff, page, 5);
  await stalled;
  const sockets = openSockets(portal);
  await until("they are dropped", async () => (await sleep(500), openSockets(portal) <= 1), 180_000);
  const droppedAfter = (performance.now() - start) / 1000;
  const grown = megabytesOf(portal, "VmHWM") - before;
  crowd.leave();

  const readers = `${STALLED_READERS} stalled readers of data.json`;
  return [
    { name: `${readers}, growth of memory`, value: grown, unit: "MB", target: { atMost: 100 } },
    {
      name: `${readers}, all dropped after`,
      value: droppedAfter,
      unit: "s",
      note: `${sockets} connections were open`,
    },
    waitOf("A staff request with nobody else there", quiet),
    waitOf(`A staff request beside ${readers}`, busy),
    {
      name: `Share of data.json that reached a reader at ${SLOW_READER_BYTES_PER_SECOND / 1000} kB/s`,
      value: (100 * (await slowlyRead)) / Buffer.byteLength(whole),
      unit: "%",
      target: { atLeast: 100 },
      note: "Slow for 90 s, then at full speed",
    },
  ];
}

async function readSlowly(visitor: Visitor, url: string): Promise<number> {
  const slowUntil = performance.now() + 90_000;
  let bytes = 0;
  try {
    for await (const chunk of await visitor.open(url)) {
      bytes += chunk.length;
      if (performance.now() < slowUntil) await sleep((1000 * chunk.length) / SLOW_READER_BYTES_PER_SECOND);
    }
  } catch {
    // A reader who was dropped has fewer bytes to show.
  }
  return bytes;
}

/** In milliseconds, of one request after another for that many seconds. */
async function timesOf(visitor: Visitor, url: string, duration: number): Promise<number[]> {
  const times: number[] = [];
  for (const end = performance.now() + duration * 1000; performance.now() < end; await sleep(50)) {
    const took = await seconds(async () => {
      const { status } = await visitor.read(url);
      if (status !== 200) throw new Error(`${url} answered ${status}.`);
    });
    times.push(took * 1000);
  }
  return times;
}

function waitOf(name: string, times: number[]): Measurement {
  const note = `Median of ${times.length}; the slowest took ${Math.round(Math.max(...times))} ms`;
  return { name, value: percentile(times, 0.5), unit: "ms", note };
}

/** The portal's established connections, as Linux lists them. */
function openSockets({ url }: Portal): number {
  const port = Number(new URL(url).port).toString(16).toUpperCase().padStart(4, "0");
  return readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`: \\w+:${port} \\S+ 01 `, "g"))?.length ?? 0;
}
