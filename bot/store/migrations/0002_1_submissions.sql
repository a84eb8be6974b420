-- One table of submissions for every game, in plain columns. Message text is never stored.
-- Times are Unix seconds. Days are Python's date.toordinal(), which `date(day + 1721424.5)` turns into text.
-- 737960 is the day of Wordle 0.

ALTER TABLE players RENAME COLUMN seat TO player;

-- Which generation of the reader saw the message. One that an older reader saw is read again.
ALTER TABLE messages ADD COLUMN reader INTEGER NOT NULL DEFAULT 1;
CREATE INDEX messages_by_channel ON messages (server, channel, message) WHERE empty_since IS NULL;

-- From here on these two are days, and no longer Wordle's numbers.
UPDATE servers SET recap_done = recap_done + 737960;
UPDATE reminders SET done = done + 737960;

CREATE TABLE games_off (
    server INTEGER NOT NULL REFERENCES servers,
    game   TEXT NOT NULL,
    PRIMARY KEY (server, game)
) WITHOUT ROWID;

-- A file's submissions count only once it is finished, so that a large one can be written in many short transactions.
CREATE TABLE imports (
    server   INTEGER NOT NULL REFERENCES servers,
    origin   INTEGER NOT NULL,  -- from 1 up; of two imports the later counts
    digest   TEXT NOT NULL,  -- of what the file claims
    begun    REAL NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, origin)
) WITHOUT ROWID;

-- A stamp for each block of 64 days of a game, which changes with any of its submissions. A worker that has a block in
-- memory need not read it again while its stamp stands.
CREATE TABLE stamps (
    server INTEGER NOT NULL,
    game   TEXT NOT NULL,
    block  INTEGER NOT NULL,
    stamp  INTEGER NOT NULL,
    PRIMARY KEY (server, game, block)
) WITHOUT ROWID;

CREATE TABLE submissions (
    server     INTEGER NOT NULL,
    game       TEXT NOT NULL,  -- a key of bot/games/registry.py
    day        INTEGER NOT NULL CHECK (day BETWEEN 0 AND 1048575),  -- the puzzle's; 0 for unknown
    player     INTEGER NOT NULL,
    source     INTEGER NOT NULL CHECK (source BETWEEN 0 AND 7),  -- `Source` in bot/core/claims.py
    origin     INTEGER NOT NULL,  -- the id of the message or the interaction, or the import's number (0 in format 1)
    series     INTEGER NOT NULL,  -- of `series`, in a game that has them; else 0
    number     INTEGER NOT NULL CHECK (number BETWEEN 0 AND 134217727),  -- the puzzle's; 0 for none
    repeat     INTEGER NOT NULL,  -- among a day's unnumbered puzzles of a series; negative for "a further one"
    score      NUMERIC CHECK (score BETWEEN 0 AND 1000000),  -- in the game's own unit; NULL for a failure
    archive    INTEGER NOT NULL CHECK (archive IN (0, 1)),
    hard       INTEGER CHECK (hard IN (0, 1)),
    completion INTEGER NOT NULL CHECK (completion IN (0, 1)),
    clues      INTEGER,
    seconds    INTEGER,
    grid       TEXT,
    guesses    TEXT,
    PRIMARY KEY (server, game, day, player, source, origin, series, number, repeat),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TEMP TABLE grid_rows (pattern INTEGER PRIMARY KEY, letters TEXT NOT NULL);
INSERT INTO grid_rows
WITH RECURSIVE patterns (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM patterns WHERE n < 242)
SELECT n, substr('.YG', n % 3 + 1, 1) || substr('.YG', n / 3 % 3 + 1, 1) || substr('.YG', n / 9 % 3 + 1, 1)
    || substr('.YG', n / 27 % 3 + 1, 1) || substr('.YG', n / 81 + 1, 1)
FROM patterns;

-- Format 1 held a grid's rows as digits in base 243, first row least significant, under a leading 1.
INSERT INTO submissions
SELECT server, 'wordle', puzzle + 737960, seat, CASE source WHEN 0 THEN 1 ELSE source + 2 END, message, 0, puzzle, 0,
    nullif(score, 7), archive, hard, 0, NULL, NULL,
    (SELECT letters FROM grid_rows WHERE grid >= 243 AND pattern = grid % 243)
    || coalesce((SELECT '/' || letters FROM grid_rows WHERE grid >= 59049 AND pattern = grid / 243 % 243), '')
    || coalesce((SELECT '/' || letters FROM grid_rows WHERE grid >= 14348907 AND pattern = grid / 59049 % 243), '')
    || coalesce((SELECT '/' || letters FROM grid_rows WHERE grid >= 3486784401 AND pattern = grid / 14348907 % 243), '')
    || coalesce((SELECT '/' || letters FROM grid_rows WHERE grid >= 847288609443 AND pattern = grid / 3486784401 % 243), '')
    || coalesce((SELECT '/' || letters FROM grid_rows WHERE grid >= 205891132094649 AND pattern = grid / 847288609443 % 243), ''),
    NULL
FROM wordles;
DROP TABLE grid_rows;

INSERT INTO submissions
SELECT server, 'crossword', day, seat, CASE message WHEN 0 THEN 5 ELSE 4 END, message, series, number, repeat,
    unsolved, 0, NULL, completion, nullif(clues, 0), NULL, NULL, NULL
FROM crosswords;

CREATE INDEX submissions_by_message ON submissions (server, origin) WHERE source < 5;

INSERT INTO stamps SELECT server, game, day / 64, random() FROM submissions GROUP BY 1, 2, 3;
CREATE TRIGGER stamp_insert AFTER INSERT ON submissions BEGIN
    INSERT INTO stamps VALUES (new.server, new.game, new.day / 64, random()) ON CONFLICT DO UPDATE SET stamp = random();
END;
CREATE TRIGGER stamp_delete AFTER DELETE ON submissions BEGIN
    UPDATE stamps SET stamp = random() WHERE (server, game, block) = (old.server, old.game, old.day / 64);
END;
CREATE TRIGGER stamp_update AFTER UPDATE ON submissions BEGIN
    UPDATE stamps SET stamp = random() WHERE (server, game, block) = (old.server, old.game, old.day / 64);
    INSERT INTO stamps VALUES (new.server, new.game, new.day / 64, random()) ON CONFLICT DO UPDATE SET stamp = random();
END;

-- What a player has taken back, so that reading its message again does not bring it back. Only a digest is kept
-- (bot/store/digests.py).
CREATE TABLE retractions (
    server INTEGER NOT NULL REFERENCES servers,
    digest BLOB NOT NULL,
    PRIMARY KEY (server, digest)
) WITHOUT ROWID;

-- Format 1 marked an undone count by keeping its message with no submission.
CREATE TEMP TABLE undone AS SELECT server, message, version FROM messages WHERE empty_since IS NULL
    AND (server, message) NOT IN (SELECT server, origin FROM submissions UNION ALL SELECT server, message FROM recaps);
INSERT INTO retractions SELECT server, digest(message, version, 'crossword') FROM undone;
DELETE FROM messages WHERE (server, message) IN (SELECT server, message FROM undone);
DROP TABLE undone;
DELETE FROM series WHERE (server, series) NOT IN (SELECT server, series FROM crosswords);

DROP TABLE wordles;
DROP TABLE crosswords;

-- The official app's recaps stand apart from the submissions, since which puzzle one is about may have to be worked out.
ALTER TABLE recaps ADD COLUMN number INTEGER;  -- the puzzle, once the picture has been read

CREATE TABLE recap_entries (
    server  INTEGER NOT NULL,
    message INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    score   INTEGER CHECK (score BETWEEN 1 AND 6),  -- NULL for a failure
    plain   TEXT,  -- the key of the plain name that was taken for this user, so that /link can correct it
    grid    TEXT,
    PRIMARY KEY (server, message, player),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO recap_entries SELECT server, message, seat, nullif(score, 7), plain, NULL FROM recap_scores;
DROP TABLE recap_scores;

-- No submission for this player and puzzle counts.
CREATE TABLE new_strikes (
    server INTEGER NOT NULL,
    game   TEXT NOT NULL,
    player INTEGER NOT NULL,
    day    INTEGER NOT NULL,  -- 0 for a numbered puzzle of a series
    series TEXT NOT NULL,  -- its key
    number INTEGER NOT NULL,  -- 0 outside a series
    recap  INTEGER,  -- the official recap that the result came from. If that moves to another day, the strike follows
    PRIMARY KEY (server, game, player, day, series, number),
    FOREIGN KEY (server, player) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO new_strikes SELECT server, 'wordle', seat, puzzle + 737960, '', 0, NULL FROM strikes;
DROP TABLE strikes;
ALTER TABLE new_strikes RENAME TO strikes;
