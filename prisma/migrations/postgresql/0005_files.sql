-- CreateTable
CREATE TABLE "StoredFile" (
    "key" TEXT NOT NULL,
    "tableId" TEXT,
    "uploadId" TEXT,
    "kilobytes" INTEGER NOT NULL,
    "writingUntil" TIMESTAMP(3),
    "deleteAt" TIMESTAMP(3),

    CONSTRAINT "StoredFile_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "FileHold" (
    "id" TEXT NOT NULL,
    "until" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "FileHold_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "StoredFile_tableId_idx" ON "StoredFile"("tableId");

-- CreateIndex
CREATE INDEX "StoredFile_uploadId_idx" ON "StoredFile"("uploadId");

-- CreateIndex
CREATE INDEX "StoredFile_writingUntil_idx" ON "StoredFile"("writingUntil");

-- CreateIndex
CREATE INDEX "StoredFile_deleteAt_idx" ON "StoredFile"("deleteAt");

-- AddForeignKey
ALTER TABLE "StoredFile" ADD CONSTRAINT "StoredFile_tableId_fkey" FOREIGN KEY ("tableId") REFERENCES "DataTable" ("id") ON DELETE SET NULL ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- AddForeignKey
ALTER TABLE "StoredFile" ADD CONSTRAINT "StoredFile_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload" ("id") ON DELETE SET NULL ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;

-- SQL cannot see the files that are there already, so the next process to open the install lists them.
INSERT INTO "Setting" ("key", "value") VALUES ('files.unlisted', 'true');
