-- The official app's messages whose picture is still to be read. The picture itself is never stored.
CREATE TABLE unread_pictures (
    server  INTEGER NOT NULL REFERENCES servers,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    tries   INTEGER NOT NULL DEFAULT 0,
    due     REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server, message)
) WITHOUT ROWID;

-- Format 1 read no pictures, and guessed the day of every recap.
INSERT INTO unread_pictures (server, message, channel) SELECT server, message, channel FROM recaps;

-- 0 says that the recap behind a strike, if there is one, has yet to be worked out.
UPDATE strikes SET recap = 0 WHERE server IN (SELECT server FROM recaps);
