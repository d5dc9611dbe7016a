CREATE TABLE "Task" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "queuedAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "dueAt" DATETIME NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "leaseExpiresAt" DATETIME,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "again" BOOLEAN NOT NULL DEFAULT false,
    "offered" BOOLEAN NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX "Task_key_key" ON "Task"("key");
CREATE INDEX "Task_kind_priority_dueAt_host_idx" ON "Task"("kind", "priority", "dueAt", "host");
CREATE INDEX "Task_kind_offered_idx" ON "Task"("kind", "offered");

-- Whatever was queued or under way becomes a task.
INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt", "attempt", "leaseExpiresAt", "crashes")
SELECT "id", 'job ' || "id", 'harvest', json_object('id', "id"), '',
  CASE "trigger" WHEN 'manual' THEN 1 ELSE 3 END, "queuedAt", "attempt", "leaseExpiresAt", "crashes"
FROM "Job" WHERE "activeKey" IS NOT NULL;

-- A table's place in the queue was backdated by two years if a person asked, and by one if it was new.
-- One that has a lease and no place was being imported by a command.
INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt", "attempt", "leaseExpiresAt", "crashes")
SELECT "id", 'table ' || "id", 'download',
  '{"id":"' || "id" || CASE WHEN "queuedAt" IS NULL THEN '","isCommand":true}' ELSE '"}' END, '',
  CASE WHEN "queuedAt" < "updatedAt" - 540 * 86400000 THEN 1 WHEN "queuedAt" < "updatedAt" - 180 * 86400000 THEN 2 ELSE 3 END,
  coalesce("queuedAt", "createdAt"), "attempt", "leaseExpiresAt", "crashes"
FROM "DataTable" WHERE "queuedAt" IS NOT NULL OR "leaseExpiresAt" IS NOT NULL;
UPDATE "DataTable" SET "step" = NULL WHERE "step" = 'check' AND "queuedAt" > "updatedAt";

INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt", "failures", "lastError")
SELECT "id", 'delivery ' || "id", 'delivery', json_object('id', "id", 'channel', "channel", 'sealed', "payload"),
  "channel", 2, "dueAt", "attempts", "lastError"
FROM "Delivery";

INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt")
SELECT "id", 'decision ' || "id", 'decision', json_object('id', "id"), '', 1, "createdAt"
FROM "Decision" WHERE "endedAt" IS NULL;

-- The default is text, and times are stored as numbers.
UPDATE "Task" SET "queuedAt" = unixepoch() * 1000;

DROP TABLE "Delivery";
DELETE FROM "Counter" WHERE "name" = 'tables.turn';
ALTER TABLE "Job" DROP COLUMN "crashes";
ALTER TABLE "Job" DROP COLUMN "leaseExpiresAt";
DROP INDEX "DataTable_queuedAt_idx";
ALTER TABLE "DataTable" DROP COLUMN "queuedAt";
ALTER TABLE "DataTable" DROP COLUMN "attempt";
ALTER TABLE "DataTable" DROP COLUMN "crashes";
ALTER TABLE "DataTable" DROP COLUMN "leaseExpiresAt";
ALTER TABLE "DataTable" ADD COLUMN "startedAt" DATETIME;

ALTER TABLE "CatalogEntry" ADD COLUMN "hasTable" BOOLEAN NOT NULL DEFAULT false;
UPDATE "CatalogEntry" SET "hasTable" = true
WHERE "datasetKey" IN (SELECT "datasetKey" FROM "DataTable" WHERE "current" IS NOT NULL);
