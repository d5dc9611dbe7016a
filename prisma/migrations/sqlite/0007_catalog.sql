ALTER TABLE "Revision" ADD COLUMN "decisionId" TEXT;
ALTER TABLE "Revision" ADD COLUMN "masked" BOOLEAN;
