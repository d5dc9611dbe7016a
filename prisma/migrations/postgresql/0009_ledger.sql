-- CreateTable
CREATE TABLE "Ledger" (
    "repositoryId" TEXT NOT NULL,
    "facts" TEXT NOT NULL,
    "tags" BYTEA NOT NULL,
    "parts" BYTEA NOT NULL,
    "stamps" BYTEA NOT NULL,

    CONSTRAINT "Ledger_pkey" PRIMARY KEY ("repositoryId")
);

-- AddForeignKey
ALTER TABLE "Ledger" ADD CONSTRAINT "Ledger_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE INITIALLY DEFERRED;
