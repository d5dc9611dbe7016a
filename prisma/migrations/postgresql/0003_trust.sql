-- AlterTable
ALTER TABLE "AccountLink" ADD COLUMN     "mailError" TEXT;

-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "failedRecords" TEXT;

-- AlterTable
ALTER TABLE "JobRecord" ADD COLUMN     "decidedBy" TEXT,
ADD COLUMN     "excerpt" TEXT,
ADD COLUMN     "holdVerdict" TEXT,
ADD COLUMN     "place" TEXT,
ADD COLUMN     "title" TEXT;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN "confirmed" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Decision" ADD COLUMN     "restored" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "DataTable" ADD COLUMN     "held" TEXT,
ADD COLUMN     "heldAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "AuditEvent" ADD COLUMN     "decisionId" TEXT;

-- CreateTable
CREATE TABLE "AuditedDataset" (
    "id" SERIAL NOT NULL,
    "eventId" INTEGER NOT NULL,
    "datasetKey" INTEGER NOT NULL,
    "title" TEXT NOT NULL,

    CONSTRAINT "AuditedDataset_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "AuditedDataset_eventId_idx" ON "AuditedDataset"("eventId");

-- CreateIndex
CREATE INDEX "AuditedDataset_datasetKey_idx" ON "AuditedDataset"("datasetKey");

-- CreateIndex
CREATE INDEX "JobRecord_datasetKey_idx" ON "JobRecord"("datasetKey");

-- CreateIndex
CREATE INDEX "AuditEvent_decisionId_idx" ON "AuditEvent"("decisionId");

-- AddForeignKey
ALTER TABLE "AuditedDataset" ADD CONSTRAINT "AuditedDataset_eventId_fkey" FOREIGN KEY ("eventId") REFERENCES "AuditEvent"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "AuditedDataset" ADD CONSTRAINT "AuditedDataset_datasetKey_fkey" FOREIGN KEY ("datasetKey") REFERENCES "Dataset"("key") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- Earlier entries name their decision among their details, and earlier undoings did not count what they put back.
UPDATE "AuditEvent" SET "decisionId" = substring("details" FROM '^\{"decisionId":"([^"]+)"')
WHERE "action" IN ('dataset.approve', 'dataset.reject', 'dataset.confirm-withdrawal', 'dataset.dismiss-withdrawal');
UPDATE "Decision" SET "restored" = "changed" WHERE "undoneAt" IS NOT NULL AND "endedAt" IS NOT NULL;

-- A dataset that an undone run added loses its approval, so that it waits if it comes back.
UPDATE "Dataset" SET "publishedRevisionId" = NULL, "pendingAt" = "withdrawnAt"
WHERE "withdrawnBy" = 'undo' AND "takenDownAt" IS NULL AND "publishedRevisionId" = "latestRevisionId" AND EXISTS (
  SELECT 1 FROM "Revision" r JOIN "Job" j ON j."id" = r."jobId"
  WHERE r."id" = "Dataset"."latestRevisionId" AND j."undoneAt" IS NOT NULL);
UPDATE "Revision" SET "verdict" = 'pending', "decidedAt" = NULL, "decidedBy" = NULL, "reason" = NULL
WHERE "id" IN (SELECT "latestRevisionId" FROM "Dataset" WHERE "withdrawnBy" = 'undo' AND "pendingAt" IS NOT NULL);

-- The mapping of licences and access rights has changed, so each repository is next listed whole.
UPDATE "Repository" SET "lastCompleteAt" = NULL;
