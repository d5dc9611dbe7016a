import { randomUUID } from "node:crypto";
import { type NewRow, transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import type { TableName, WithOnlyColumnsOf } from "@/lib/db/tables";
import { message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import { createCaller } from "@/test/support/api";
import { sessionCookie } from "@/test/support/session";
import type { Measurement } from "./measurement";
import { apiLatencies } from "./support/api-latency";

const USERS = 5000;
const ORGANISATIONS = 1000;
const AUDIT_EVENTS = 100_000;
const NOTIFICATIONS = 20_000;

async function fill<Table extends TableName, Row extends NewRow<Table>>(
  table: Table,
  count: number,
  rowAt: (index: number) => WithOnlyColumnsOf<Table, Row>,
): Promise<void> {
  const rows = Array.from({ length: Math.ceil(count) }, (_, index) => rowAt(index));
  for (const batch of chunks(rows)) await transaction((tx) => tx.sql.insert<Table, Row>(table, batch));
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
    summary: toStored(message("repositories.audit.changed", { name: `Catalog ${n}`, fields: ["frequency"] })),
  }));
  await fill("Notification", NOTIFICATIONS * scale, (n) => ({
    id: randomUUID(),
    userId,
    kind: "repository-verdict",
    title: toStored(message("repositories.notice.rejected", { name: `Catalog ${n}` })),
    body: "The source did not answer.",
    createdAt,
  }));
}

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

  return apiLatencies(paths, cookie);
}
