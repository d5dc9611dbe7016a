-- Words arrive folded and stemmed, so no text search configuration is involved.
CREATE TABLE "TextIndex" (
    "datasetKey" INTEGER NOT NULL PRIMARY KEY,
    "words" TSVECTOR NOT NULL
);

-- A word is found without reading this column, so compressing it would only slow a harvest.
ALTER TABLE "TextIndex" ALTER COLUMN "words" SET STORAGE EXTERNAL;

CREATE INDEX "TextIndex_words_idx" ON "TextIndex" USING GIN ("words");
