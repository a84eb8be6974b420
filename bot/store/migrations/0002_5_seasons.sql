-- Contests that an admin has named. Weeks and months need no row. Days are Python's date.toordinal().
CREATE TABLE seasons (
    server    INTEGER NOT NULL REFERENCES servers,
    key       TEXT NOT NULL,  -- the name, folded
    name      TEXT NOT NULL,
    first_day INTEGER NOT NULL,
    last_day  INTEGER NOT NULL,  -- included
    game      TEXT NOT NULL,  -- a key of bot/games/registry.py, or 'overall'
    rule      TEXT NOT NULL CHECK (rule IN ('places', 'golf', 'table')),
    points    TEXT NOT NULL,  -- the rule's own settings, in the form that `/season start` takes
    PRIMARY KEY (server, key)
) WITHOUT ROWID;
