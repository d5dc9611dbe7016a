-- Words arrive folded, stemmed and separated by spaces, so the tokenizer only has to split them.
-- The row id is the dataset's key.
CREATE VIRTUAL TABLE "TextIndex" USING fts5(
    "words",
    content = '',
    contentless_delete = 1,
    tokenize = "ascii tokenchars '^#|'"
);

-- Merging less eagerly writes each word fewer times during a large harvest.
INSERT INTO "TextIndex" ("TextIndex", "rank") VALUES ('automerge', 8);
INSERT INTO "TextIndex" ("TextIndex", "rank") VALUES ('pgsz', 16000);
