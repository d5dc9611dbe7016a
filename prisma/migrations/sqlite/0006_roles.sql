-- AlterTable
ALTER TABLE "Membership" ADD COLUMN "role" TEXT NOT NULL DEFAULT 'publisher';

-- AlterTable
ALTER TABLE "Decision" ADD COLUMN "repositoryIds" TEXT NOT NULL DEFAULT '[]';
