-- How all of NYT's players did on each Wordle, as shares that sum to 1. Public, and shared by all servers.
-- A row of NULLs is a day for which NYT has no such figures, so that it is not asked for again.
CREATE TABLE world (
    puzzle INTEGER PRIMARY KEY,
    in_1   REAL,
    in_2   REAL,
    in_3   REAL,
    in_4   REAL,
    in_5   REAL,
    in_6   REAL,
    failed REAL
);
