import { randomUUID } from "node:crypto";
import { chunks } from "@/lib/catalog/in-batches";
import { transaction, type SqlRow } from "@/lib/db";
import { api, createCaller } from "@/test/support/api";
import { sessionCookie } from "@/test/support/session";
import { type Measurement, percentile, seconds } from "./measurement";

const USERS = 5000;
const ORGANISATIONS = 1000;
const AUDIT_EVENTS = 100_000;
const NOTIFICATIONS = 20_000;
const SAMPLES = 20;

async function fill(table: string, count: number, rowAt: (index: number) => SqlRow): Promise<void> {
  const rows = Array.from({ length: Math.ceil(count) }, (_, index) => rowAt(index));
  for (const batch of chunks(rows)) await transaction((tx) => tx.sql.insert(table, batch));
}

async function seed(scale: number, userId: string): Promise<void> {
  const createdAt = new Date();
  const organisations = Math.ceil(ORGANISATIONS * scale);
  await fill("Organisation", organisations, (n) => ({ id: `o${n}`, name: `Agency ${n}`, createdAt }));
  await fill("User", USERS * scale, (n) => ({
    id: `u${n}`,
    email: `person${n}@example.org`,
    role: "publisher",
    createdAt,
  }));
  await fill("Membership", USERS * scale, (n) => ({
    userId: `u${n}`,
    organisationId: `o${n % organisations}`,
  }));
  await fill("AuditEvent", AUDIT_EVENTS * scale, (n) => ({
    at: createdAt,
    actorName: `person${n % 50}@example.org`,
    action: "repository.update",
    subjectType: "repository",
    summary: `Changed the frequency of Catalog ${n}`,
  }));
  await fill("Notification", NOTIFICATIONS * scale, (n) => ({
    id: randomUUID(),
    userId,
    kind: "job-failed",
    title: `Catalog ${n} failed`,
    body: "The source did not answer.",
    createdAt,
  }));
}

/** Times the API's own dispatcher, from the session's check to the reply's text, without a socket. */
export async function run(scale: number): Promise<Measurement[]> {
  const admin = await createCaller("admin");
  await seed(scale, admin.id);
  const cookie = await sessionCookie(admin.id);
  const paths = {
    "Your account": "/account",
    "User list": "/users",
    "User list, searched": "/users?q=agency+7",
    "Organisation list": "/organisations",
    "Audit log": "/audit",
    "Audit log, searched": "/audit?q=catalog+77",
    Notifications: "/notifications",
  };

  const measurements: Measurement[] = [];
  for (const [name, path] of Object.entries(paths)) {
    const read = async (): Promise<void> => {
      const { status } = await api(null, `GET ${path}`, undefined, cookie);
      if (status !== 200) throw new Error(`${path} answered ${status}.`);
    };
    const times: number[] = [];
    for (let turn = 0; turn < SAMPLES; turn++) times.push(1000 * (await seconds(read)));
    measurements.push({
      name: `${name}, p95`,
      value: percentile(times, 0.95),
      unit: "ms",
      target: { atMost: 200 },
    });
  }
  return measurements;
}
