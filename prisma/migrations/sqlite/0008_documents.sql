ALTER TABLE "Dataset" ADD COLUMN "documentVersion" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "Revision" ADD COLUMN "baseId" INTEGER;

-- A worker reads the stored originals again, and rebuilds what is derived from them.
INSERT INTO "Task" ("id", "key", "kind", "input", "host", "priority", "queuedAt", "dueAt")
SELECT "id", 'rebuild', 'rebuild', '{"after":0}', '', 2, unixepoch() * 1000, "createdAt"
FROM "Dataset" ORDER BY "key" LIMIT 1;
