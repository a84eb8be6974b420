-- The official app's messages whose picture is still to be read. The picture itself is never stored.
CREATE TABLE unread_pictures (
    server  INTEGER NOT NULL REFERENCES servers,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    tries   INTEGER NOT NULL DEFAULT 0,
    due     REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (server, message)
) WITHOUT ROWID;
CREATE INDEX unread_pictures_by_due ON unread_pictures (due);

-- Format 1 read no pictures, and guessed the day of every recap.
INSERT INTO unread_pictures (server, message, channel) SELECT server, message, channel FROM recaps;

-- 0 says that the recap behind a strike, if there is one, has yet to be worked out.
UPDATE strikes SET recap = 0 WHERE server IN (SELECT server FROM recaps);

-- The entries of recaps are stamped as a game's submissions are, in blocks of about 50 days of message ids.
INSERT INTO stamps SELECT server, 'recaps', message >> 54, random() FROM recap_entries GROUP BY 1, 3;
CREATE TRIGGER stamp_entry_insert AFTER INSERT ON recap_entries BEGIN
    INSERT INTO stamps VALUES (new.server, 'recaps', new.message >> 54, random()) ON CONFLICT DO UPDATE SET stamp = random();
END;
CREATE TRIGGER stamp_entry_delete AFTER DELETE ON recap_entries BEGIN
    UPDATE stamps SET stamp = random() WHERE (server, game, block) = (old.server, 'recaps', old.message >> 54);
END;
CREATE TRIGGER stamp_entry_update AFTER UPDATE ON recap_entries BEGIN
    UPDATE stamps SET stamp = random() WHERE (server, game, block) = (old.server, 'recaps', old.message >> 54);
END;
