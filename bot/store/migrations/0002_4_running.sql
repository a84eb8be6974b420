-- While `recap_begun` is set: which of the recap's posts was being sent, from 0, and a digest of its text.
ALTER TABLE servers ADD COLUMN recap_part INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN recap_digest BLOB;

-- The last day on which a reminder was dealt with. `done` also covers a time that had passed when it was set.
ALTER TABLE reminders ADD COLUMN sent INTEGER NOT NULL DEFAULT 0;
UPDATE reminders SET sent = done;

-- The generation of the reader that has read as far as `cursor`.
ALTER TABLE backfills ADD COLUMN reader INTEGER NOT NULL DEFAULT 1;

-- Channels that are behind their server's `seen_until`, being out of view or failing.
CREATE TABLE unread_channels (
    server  INTEGER NOT NULL REFERENCES servers,
    channel INTEGER NOT NULL,
    since   REAL NOT NULL,
    PRIMARY KEY (server, channel)
) WITHOUT ROWID;

-- Format 1 did not note these, so each channel is read on from its last result, whose id holds its time.
INSERT INTO unread_channels SELECT server, channel, (max(message) >> 22) / 1000.0 + 1420070400
FROM messages WHERE empty_since IS NULL GROUP BY server, channel;
