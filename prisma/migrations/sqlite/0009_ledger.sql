-- CreateTable
CREATE TABLE "Ledger" (
    "repositoryId" TEXT NOT NULL PRIMARY KEY,
    "facts" TEXT NOT NULL,
    "tags" BLOB NOT NULL,
    "parts" BLOB NOT NULL,
    "stamps" BLOB NOT NULL,
    CONSTRAINT "Ledger_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED
);
