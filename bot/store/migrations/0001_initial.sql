-- Submissions are stored and results derived from them (bot/results). Message text is never stored.
-- Every table but `answers` begins with `server`. Times are Unix seconds; days are Python's date.toordinal().
-- A `code` column holds its row as hexadecimal 64-bit words, so that a whole server loads as one string.
-- bot/ledger.py gives their layout.

CREATE TABLE servers (
    server        INTEGER PRIMARY KEY,
    timezone      TEXT,
    reactions     INTEGER NOT NULL DEFAULT 1,
    only_listed   INTEGER NOT NULL DEFAULT 0,  -- track only channels with a rule that says so
    recap_channel INTEGER,
    recap_minute  INTEGER NOT NULL DEFAULT 540,  -- after local midnight
    recap_done    INTEGER NOT NULL DEFAULT 0,  -- the last puzzle that needs no recap
    recap_begun   REAL,  -- set while a recap may have been sent without being recorded
    seen_until    REAL,  -- messages before this were read; NULL until the bot has been in the server
    left_at       REAL
);

CREATE TABLE channel_rules (
    server  INTEGER NOT NULL REFERENCES servers,
    channel INTEGER NOT NULL,
    tracked INTEGER NOT NULL,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;

CREATE TABLE players (
    server    INTEGER NOT NULL REFERENCES servers,
    seat      INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 1048575),
    key       TEXT NOT NULL,  -- a user id, or @ and a folded name
    name      TEXT NOT NULL,
    username  TEXT NOT NULL,
    linked_to INTEGER,  -- the seat of the user whom this name belongs to
    PRIMARY KEY (server, seat),
    UNIQUE (server, key)
) WITHOUT ROWID;

-- The newest version seen of each message that holds results, and for a few days of each edited or deleted one.
CREATE TABLE messages (
    server      INTEGER NOT NULL REFERENCES servers,
    message     INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    empty_since REAL,
    PRIMARY KEY (server, message)
) WITHOUT ROWID;
CREATE INDEX empty_messages ON messages (empty_since) WHERE empty_since IS NOT NULL;

CREATE TABLE wordles (
    server  INTEGER NOT NULL,
    puzzle  INTEGER NOT NULL CHECK (puzzle BETWEEN 0 AND 32767),
    message INTEGER NOT NULL,  -- 0 for an import
    seat    INTEGER NOT NULL,
    source  INTEGER NOT NULL CHECK (source BETWEEN 0 AND 3),
    score   INTEGER NOT NULL CHECK (score BETWEEN 1 AND 7),
    hard    INTEGER CHECK (hard IN (0, 1)),
    archive INTEGER NOT NULL CHECK (archive IN (0, 1)),
    grid    INTEGER NOT NULL,  -- bot/grids.py; 0 for none
    code    TEXT NOT NULL AS (printf('%016x',
        (puzzle << 28) + (seat << 8) + (archive << 7) + (source << 5) + (coalesce(hard + 1, 0) << 3) + score)) STORED,
    PRIMARY KEY (server, puzzle, message, seat),
    FOREIGN KEY (server, seat) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX wordles_by_message ON wordles (server, message) WHERE message > 0;

CREATE TABLE recaps (
    server  INTEGER NOT NULL REFERENCES servers,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    streak  INTEGER,
    PRIMARY KEY (server, message)
) WITHOUT ROWID;

CREATE TABLE recap_scores (
    server  INTEGER NOT NULL,
    message INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    score   INTEGER NOT NULL CHECK (score BETWEEN 1 AND 7),
    plain   TEXT,  -- the key of the plain name that was taken for this user, so that /link can correct it
    code    TEXT NOT NULL AS (printf('%016x', (seat << 3) + score)) STORED,
    PRIMARY KEY (server, message, seat),
    FOREIGN KEY (server, seat) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE series (
    server INTEGER NOT NULL REFERENCES servers,
    series INTEGER NOT NULL CHECK (series BETWEEN 0 AND 131071),
    key    TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (server, series),
    UNIQUE (server, key)
) WITHOUT ROWID;

CREATE TABLE crosswords (
    server     INTEGER NOT NULL,
    message    INTEGER NOT NULL,  -- the interaction's id for /crossword log; 0 for an import
    seat       INTEGER NOT NULL,
    series     INTEGER NOT NULL,
    number     INTEGER NOT NULL CHECK (number BETWEEN 0 AND 134217727),  -- 0 for none
    day        INTEGER NOT NULL CHECK (day BETWEEN 0 AND 1048575),  -- 0 for unknown
    repeat     INTEGER NOT NULL CHECK (repeat BETWEEN 0 AND 1048575),
    unsolved   INTEGER NOT NULL CHECK (unsolved BETWEEN 0 AND 1023),
    clues      INTEGER NOT NULL CHECK (clues BETWEEN 0 AND 1023),  -- 0 for unknown
    completion INTEGER NOT NULL CHECK (completion IN (0, 1)),
    code       TEXT NOT NULL AS (printf('%016x%016x', (series << 27) + number,
        (seat << 41) + (day << 21) + (unsolved << 11) + (clues << 1) + completion) || printf('%016x', repeat)) STORED,
    PRIMARY KEY (server, message, seat, series, number, day, repeat),
    FOREIGN KEY (server, seat) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE strikes (
    server INTEGER NOT NULL,
    seat   INTEGER NOT NULL,
    puzzle INTEGER NOT NULL,
    PRIMARY KEY (server, seat, puzzle),
    FOREIGN KEY (server, seat) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

-- Nothing that `key` sent between `since` and `until` is recorded. While `until` is NULL, nothing at all is.
CREATE TABLE opt_outs (
    server INTEGER NOT NULL REFERENCES servers,
    user   INTEGER NOT NULL,
    key    TEXT NOT NULL,  -- the user's id, or a name they go by
    since  REAL NOT NULL,
    until  REAL,
    PRIMARY KEY (server, user, key, since)
) WITHOUT ROWID;

CREATE TABLE reminders (
    server   INTEGER NOT NULL REFERENCES servers,
    user     INTEGER NOT NULL,
    channel  INTEGER NOT NULL,  -- used when the member takes no direct messages
    minute   INTEGER NOT NULL,
    timezone TEXT,  -- NULL follows the server
    done     INTEGER NOT NULL,  -- the last puzzle that needs no reminder
    PRIMARY KEY (server, user)
) WITHOUT ROWID;

CREATE TABLE backfills (
    server         INTEGER NOT NULL REFERENCES servers,
    channel        INTEGER NOT NULL,
    report_channel INTEGER NOT NULL,
    report_message INTEGER,
    reading        INTEGER NOT NULL DEFAULT 0,  -- the channel or thread in hand; they are read in order of id
    cursor         INTEGER NOT NULL DEFAULT 0,
    messages       INTEGER NOT NULL DEFAULT 0,
    found          INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;

-- Words from a server's own sheets. No other server sees them.
CREATE TABLE sheet_words (
    server INTEGER NOT NULL REFERENCES servers,
    puzzle INTEGER NOT NULL,
    word   TEXT NOT NULL,
    PRIMARY KEY (server, puzzle)
) WITHOUT ROWID;

-- The answers endpoint's public words.
CREATE TABLE answers (
    puzzle INTEGER PRIMARY KEY,
    word   TEXT NOT NULL
);
