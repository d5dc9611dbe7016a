CREATE TABLE "Task" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "priority" INTEGER NOT NULL,
    "queuedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "leaseExpiresAt" TIMESTAMP(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "lastError" TEXT,
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "again" BOOLEAN NOT NULL DEFAULT false,
    "offered" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "Task_key_key" ON "Task"("key");
CREATE INDEX "Task_kind_priority_dueAt_host_idx" ON "Task"("kind", "priority", "dueAt", "host");
CREATE INDEX "Task_kind_offered_idx" ON "Task"("kind", "offered");

-- Workers hear of a task as its transaction commits, and hand it to BullMQ.
CREATE OR REPLACE FUNCTION announce_task() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_notify('tasks', NEW."kind");
  RETURN NULL;
END $$;
CREATE TRIGGER "Task_announce" AFTER INSERT OR UPDATE OF "offered" ON "Task"
FOR EACH ROW WHEN (NOT NEW."offered") EXECUTE FUNCTION announce_task();

-- Whatever was queued or under way becomes a task.
INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt", "attempt", "leaseExpiresAt", "crashes")
SELECT "id", 'job ' || "id", 'harvest', json_build_object('id', "id")::text, '',
  CASE "trigger" WHEN 'manual' THEN 1 ELSE 3 END, "queuedAt", "attempt", "leaseExpiresAt", "crashes"
FROM "Job" WHERE "activeKey" IS NOT NULL;

-- A table's place in the queue was backdated by two years if a person asked, and by one if it was new.
-- One that has a lease and no place was being imported by a command.
INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt", "attempt", "leaseExpiresAt", "crashes")
SELECT "id", 'table ' || "id", 'download',
  '{"id":"' || "id" || CASE WHEN "queuedAt" IS NULL THEN '","isCommand":true}' ELSE '"}' END, '',
  CASE WHEN "queuedAt" < "updatedAt" - INTERVAL '540 days' THEN 1 WHEN "queuedAt" < "updatedAt" - INTERVAL '180 days' THEN 2 ELSE 3 END,
  coalesce("queuedAt", "createdAt"), "attempt", "leaseExpiresAt", "crashes"
FROM "DataTable" WHERE "queuedAt" IS NOT NULL OR "leaseExpiresAt" IS NOT NULL;
UPDATE "DataTable" SET "step" = NULL WHERE "step" = 'check' AND "queuedAt" > "updatedAt";

INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt", "failures", "lastError")
SELECT "id", 'delivery ' || "id", 'delivery', json_build_object('id', "id", 'channel', "channel", 'sealed', "payload")::text,
  "channel", 2, "dueAt", "attempts", "lastError"
FROM "Delivery";

INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "dueAt")
SELECT "id", 'decision ' || "id", 'decision', json_build_object('id', "id")::text, '', 1, "createdAt"
FROM "Decision" WHERE "endedAt" IS NULL;

DROP TABLE "Delivery";
DELETE FROM "Counter" WHERE "name" = 'tables.turn';
ALTER TABLE "Job" DROP COLUMN "crashes";
ALTER TABLE "Job" DROP COLUMN "leaseExpiresAt";
DROP INDEX "DataTable_queuedAt_idx";
ALTER TABLE "DataTable" DROP COLUMN "queuedAt";
ALTER TABLE "DataTable" DROP COLUMN "attempt";
ALTER TABLE "DataTable" DROP COLUMN "crashes";
ALTER TABLE "DataTable" DROP COLUMN "leaseExpiresAt";
ALTER TABLE "DataTable" ADD COLUMN "startedAt" TIMESTAMP(3);

ALTER TABLE "CatalogEntry" ADD COLUMN "hasTable" BOOLEAN NOT NULL DEFAULT false;
UPDATE "CatalogEntry" SET "hasTable" = true
WHERE "datasetKey" IN (SELECT "datasetKey" FROM "DataTable" WHERE "current" IS NOT NULL);
