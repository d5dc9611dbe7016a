-- CreateTable
CREATE TABLE "StoredFile" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "tableId" TEXT,
    "uploadId" TEXT,
    "kilobytes" INTEGER NOT NULL,
    "writingUntil" DATETIME,
    "deleteAt" DATETIME,
    CONSTRAINT "StoredFile_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "DataTable" ("id") ON DELETE SET NULL ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED,
    CONSTRAINT "StoredFile_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload" ("id") ON DELETE SET NULL ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED
);

-- CreateTable
CREATE TABLE "FileHold" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "until" DATETIME NOT NULL
);

-- CreateIndex
CREATE INDEX "StoredFile_tableId_idx" ON "StoredFile"("tableId");

-- CreateIndex
CREATE INDEX "StoredFile_uploadId_idx" ON "StoredFile"("uploadId");

-- CreateIndex
CREATE INDEX "StoredFile_writingUntil_idx" ON "StoredFile"("writingUntil");

-- CreateIndex
CREATE INDEX "StoredFile_deleteAt_idx" ON "StoredFile"("deleteAt");

-- SQL cannot see the files that are there already, so the next process to open the install lists them.
INSERT INTO "Setting" ("key", "value") VALUES ('files.unlisted', 'true');
