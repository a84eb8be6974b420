-- Each import keeps its own words, so that undoing it brings back the earlier ones.
-- `sheet_words` holds those that count: for each puzzle, the latest finished import's.
CREATE TABLE import_words (
    server INTEGER NOT NULL REFERENCES servers,
    origin INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    word   TEXT NOT NULL,
    PRIMARY KEY (server, origin, puzzle)
) WITHOUT ROWID;
INSERT INTO import_words SELECT server, 0, puzzle, word FROM sheet_words;

CREATE INDEX unfinished_imports ON imports (begun) WHERE NOT finished;
