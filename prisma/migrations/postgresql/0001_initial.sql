-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT,
    "role" TEXT,
    "passwordHash" TEXT,
    "oidcSubject" TEXT,
    "preferences" TEXT NOT NULL DEFAULT '{}',
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastSignInAt" TIMESTAMP(3),
    "disabledAt" TIMESTAMP(3),

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Organisation" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Organisation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "userId" TEXT NOT NULL,
    "organisationId" TEXT NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("userId","organisationId")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AccountLink" (
    "hash" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AccountLink_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "RateLimit" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "resetsAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "RateLimit_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Repository" (
    "id" TEXT NOT NULL,
    "organisationId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "protocol" TEXT NOT NULL,
    "options" TEXT NOT NULL DEFAULT '{}',
    "credentials" TEXT,
    "frequency" TEXT NOT NULL,
    "review" TEXT NOT NULL DEFAULT 'all',
    "state" TEXT NOT NULL DEFAULT 'pending',
    "rejectionReason" TEXT,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "delayMs" INTEGER NOT NULL DEFAULT 0,
    "userAgent" TEXT,
    "importTables" BOOLEAN NOT NULL DEFAULT true,
    "lockedFields" TEXT NOT NULL DEFAULT '[]',
    "takedowns" TEXT NOT NULL DEFAULT '[]',
    "settingsVersion" INTEGER NOT NULL DEFAULT 0,
    "watermark" TIMESTAMP(3),
    "validators" TEXT,
    "memory" TEXT,
    "lastCompleteAt" TIMESTAMP(3),
    "lastAttemptAt" TIMESTAMP(3),
    "lastSuccessAt" TIMESTAMP(3),
    "failures" INTEGER NOT NULL DEFAULT 0,
    "eligibleAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "deletedAt" TIMESTAMP(3),
    "datasetsFate" TEXT,

    CONSTRAINT "Repository_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "activeKey" TEXT,
    "mode" TEXT NOT NULL,
    "dryRun" BOOLEAN NOT NULL DEFAULT false,
    "reimport" BOOLEAN NOT NULL DEFAULT false,
    "trigger" TEXT NOT NULL,
    "startedBy" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "repositoryName" TEXT NOT NULL,
    "protocol" TEXT NOT NULL,
    "settings" TEXT NOT NULL,
    "added" INTEGER NOT NULL DEFAULT 0,
    "updated" INTEGER NOT NULL DEFAULT 0,
    "unchanged" INTEGER NOT NULL DEFAULT 0,
    "withdrawn" INTEGER NOT NULL DEFAULT 0,
    "held" INTEGER NOT NULL DEFAULT 0,
    "skipped" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "total" INTEGER,
    "error" TEXT,
    "errorCode" TEXT,
    "remedy" TEXT,
    "trace" TEXT,
    "report" TEXT NOT NULL DEFAULT '{}',
    "checkpoint" TEXT,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "leaseExpiresAt" TIMESTAMP(3),
    "waitingUntil" TIMESTAMP(3),
    "queuedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMP(3),
    "endedAt" TIMESTAMP(3),
    "durationMs" INTEGER,
    "undoneAt" TIMESTAMP(3),
    "prunedAt" TIMESTAMP(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "JobPage" (
    "jobId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "listed" TEXT NOT NULL,

    CONSTRAINT "JobPage_pkey" PRIMARY KEY ("jobId","number")
);

-- CreateTable
CREATE TABLE "JobRecord" (
    "id" SERIAL NOT NULL,
    "jobId" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "remoteId" TEXT,
    "datasetKey" INTEGER,
    "revisionId" INTEGER,
    "previousRevisionId" INTEGER,
    "previousPublishedId" INTEGER,
    "returned" BOOLEAN NOT NULL DEFAULT false,
    "message" TEXT,
    "field" TEXT,
    "trace" TEXT,
    "document" TEXT,

    CONSTRAINT "JobRecord_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Worker" (
    "id" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Worker_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HostSlot" (
    "host" TEXT NOT NULL,
    "slot" INTEGER NOT NULL,
    "holder" TEXT,
    "freeAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "HostSlot_pkey" PRIMARY KEY ("host","slot")
);

-- CreateTable
CREATE TABLE "Dataset" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "remoteId" TEXT NOT NULL,
    "latestRevisionId" INTEGER NOT NULL,
    "publishedRevisionId" INTEGER,
    "pendingAt" TIMESTAMP(3),
    "heldAt" TIMESTAMP(3),
    "withdrawnAt" TIMESTAMP(3),
    "withdrawnBy" TEXT,
    "takenDownAt" TIMESTAMP(3),
    "overrides" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Dataset_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" SERIAL NOT NULL,
    "datasetKey" INTEGER NOT NULL,
    "jobId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "verdict" TEXT NOT NULL,
    "decidedAt" TIMESTAMP(3),
    "decidedBy" TEXT,
    "reason" TEXT,
    "contentHash" TEXT NOT NULL,
    "documentHash" TEXT NOT NULL,
    "originalHash" TEXT NOT NULL,
    "quality" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "originalType" TEXT NOT NULL,
    "document" TEXT NOT NULL,
    "original" BYTEA NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CatalogEntry" (
    "datasetKey" INTEGER NOT NULL,
    "repositoryId" TEXT NOT NULL,
    "live" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL,
    "changedAt" TIMESTAMP(3) NOT NULL,
    "slug" TEXT,
    "facts" TEXT NOT NULL,

    CONSTRAINT "CatalogEntry_pkey" PRIMARY KEY ("datasetKey")
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "decidedBy" TEXT NOT NULL,
    "total" INTEGER NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "changed" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),
    "undoneAt" TIMESTAMP(3),

    CONSTRAINT "Decision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DecisionBatch" (
    "id" SERIAL NOT NULL,
    "decisionId" TEXT NOT NULL,
    "keys" TEXT NOT NULL,
    "before" TEXT,

    CONSTRAINT "DecisionBatch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DataTable" (
    "id" TEXT NOT NULL,
    "datasetKey" INTEGER,
    "distributionKey" TEXT,
    "position" INTEGER NOT NULL DEFAULT 0,
    "title" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "dictionaryUrl" TEXT,
    "step" TEXT,
    "downloadState" TEXT NOT NULL DEFAULT 'waiting',
    "importState" TEXT NOT NULL DEFAULT 'waiting',
    "dictionaryState" TEXT NOT NULL DEFAULT 'none',
    "cause" TEXT,
    "queuedAt" TIMESTAMP(3),
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "crashes" INTEGER NOT NULL DEFAULT 0,
    "leaseExpiresAt" TIMESTAMP(3),
    "progress" TEXT,
    "problem" TEXT,
    "problemCode" TEXT,
    "choices" TEXT NOT NULL DEFAULT '{}',
    "download" TEXT,
    "dictionary" TEXT,
    "dictionaryReport" TEXT,
    "log" TEXT NOT NULL DEFAULT '[]',
    "current" TEXT,
    "diskKilobytes" INTEGER NOT NULL DEFAULT 0,
    "importedAt" TIMESTAMP(3),
    "checkedAt" TIMESTAMP(3),
    "droppedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "DataTable_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" TEXT NOT NULL,
    "organisationId" TEXT NOT NULL,
    "datasetId" TEXT,
    "fileName" TEXT NOT NULL,
    "diskKilobytes" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Notification" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "link" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "readAt" TIMESTAMP(3),

    CONSTRAINT "Notification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastError" TEXT,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEvent" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actorId" TEXT,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subjectType" TEXT NOT NULL,
    "subjectId" TEXT,
    "summary" TEXT NOT NULL,
    "details" TEXT,

    CONSTRAINT "AuditEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Counter" (
    "name" TEXT NOT NULL,
    "value" INTEGER NOT NULL,

    CONSTRAINT "Counter_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "User_oidcSubject_key" ON "User"("oidcSubject");

-- CreateIndex
CREATE UNIQUE INDEX "Organisation_name_key" ON "Organisation"("name");

-- CreateIndex
CREATE INDEX "Membership_organisationId_idx" ON "Membership"("organisationId");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE INDEX "Repository_organisationId_idx" ON "Repository"("organisationId");

-- CreateIndex
CREATE INDEX "Repository_eligibleAt_idx" ON "Repository"("eligibleAt");

-- CreateIndex
CREATE UNIQUE INDEX "Job_activeKey_key" ON "Job"("activeKey");

-- CreateIndex
CREATE INDEX "Job_repositoryId_queuedAt_idx" ON "Job"("repositoryId", "queuedAt");

-- CreateIndex
CREATE INDEX "Job_status_queuedAt_idx" ON "Job"("status", "queuedAt");

-- CreateIndex
CREATE INDEX "Job_queuedAt_idx" ON "Job"("queuedAt");

-- CreateIndex
CREATE INDEX "JobRecord_jobId_outcome_idx" ON "JobRecord"("jobId", "outcome");

-- CreateIndex
CREATE UNIQUE INDEX "Dataset_id_key" ON "Dataset"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Dataset_latestRevisionId_key" ON "Dataset"("latestRevisionId");

-- CreateIndex
CREATE UNIQUE INDEX "Dataset_publishedRevisionId_key" ON "Dataset"("publishedRevisionId");

-- CreateIndex
CREATE INDEX "Dataset_pendingAt_repositoryId_idx" ON "Dataset"("pendingAt", "repositoryId");

-- CreateIndex
CREATE INDEX "Dataset_heldAt_repositoryId_idx" ON "Dataset"("heldAt", "repositoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Dataset_repositoryId_remoteId_key" ON "Dataset"("repositoryId", "remoteId");

-- CreateIndex
CREATE INDEX "Revision_datasetKey_idx" ON "Revision"("datasetKey");

-- CreateIndex
CREATE UNIQUE INDEX "CatalogEntry_version_key" ON "CatalogEntry"("version");

-- CreateIndex
CREATE INDEX "CatalogEntry_slug_idx" ON "CatalogEntry"("slug");

-- CreateIndex
CREATE INDEX "CatalogEntry_changedAt_idx" ON "CatalogEntry"("changedAt");

-- CreateIndex
CREATE INDEX "Decision_endedAt_idx" ON "Decision"("endedAt");

-- CreateIndex
CREATE INDEX "DecisionBatch_decisionId_idx" ON "DecisionBatch"("decisionId");

-- CreateIndex
CREATE INDEX "DataTable_queuedAt_idx" ON "DataTable"("queuedAt");

-- CreateIndex
CREATE INDEX "DataTable_importState_idx" ON "DataTable"("importState");

-- CreateIndex
CREATE INDEX "DataTable_updatedAt_idx" ON "DataTable"("updatedAt");

-- CreateIndex
CREATE UNIQUE INDEX "DataTable_datasetKey_distributionKey_key" ON "DataTable"("datasetKey", "distributionKey");

-- CreateIndex
CREATE INDEX "Notification_userId_createdAt_idx" ON "Notification"("userId", "createdAt");

-- CreateIndex
CREATE INDEX "Delivery_dueAt_idx" ON "Delivery"("dueAt");

-- CreateIndex
CREATE INDEX "AuditEvent_subjectId_idx" ON "AuditEvent"("subjectId");

-- CreateIndex
CREATE INDEX "AuditEvent_action_idx" ON "AuditEvent"("action");

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_organisationId_fkey" FOREIGN KEY ("organisationId") REFERENCES "Organisation"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "AccountLink" ADD CONSTRAINT "AccountLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Repository" ADD CONSTRAINT "Repository_organisationId_fkey" FOREIGN KEY ("organisationId") REFERENCES "Organisation"("id") ON DELETE RESTRICT ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE RESTRICT ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "JobPage" ADD CONSTRAINT "JobPage_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "JobRecord" ADD CONSTRAINT "JobRecord_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Dataset" ADD CONSTRAINT "Dataset_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE RESTRICT ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Dataset" ADD CONSTRAINT "Dataset_latestRevisionId_fkey" FOREIGN KEY ("latestRevisionId") REFERENCES "Revision"("id") ON DELETE NO ACTION ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Dataset" ADD CONSTRAINT "Dataset_publishedRevisionId_fkey" FOREIGN KEY ("publishedRevisionId") REFERENCES "Revision"("id") ON DELETE NO ACTION ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_datasetKey_fkey" FOREIGN KEY ("datasetKey") REFERENCES "Dataset"("key") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "CatalogEntry" ADD CONSTRAINT "CatalogEntry_datasetKey_fkey" FOREIGN KEY ("datasetKey") REFERENCES "Dataset"("key") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "DecisionBatch" ADD CONSTRAINT "DecisionBatch_decisionId_fkey" FOREIGN KEY ("decisionId") REFERENCES "Decision"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "DataTable" ADD CONSTRAINT "DataTable_datasetKey_fkey" FOREIGN KEY ("datasetKey") REFERENCES "Dataset"("key") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "Notification" ADD CONSTRAINT "Notification_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;
