-- A game keeps its row, and so its place in the statistics, when its moves are dropped.
CREATE TABLE games (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    uid      TEXT NOT NULL UNIQUE,  -- the same in every library and exported file
    shelf    TEXT NOT NULL,         -- unfinished, unanswered, saved or counted
    updated  INTEGER NOT NULL,      -- Unix milliseconds
    revision INTEGER NOT NULL,      -- shows that another copy of the program has changed it
    kind     TEXT NOT NULL,
    players  TEXT NOT NULL,         -- a JSON list: human, human:NAME, level:N or program:NAME
    result   TEXT NOT NULL,         -- as in PGN
    points   INTEGER,               -- 2, 1 or 0 for a person against engines
    pgn      TEXT,
    progress TEXT                   -- JSON: the seed, the notation and the clocks
) STRICT;
CREATE INDEX games_by_shelf ON games (shelf, updated);
CREATE INDEX games_with_points ON games (updated, id, points) WHERE points IS NOT NULL;

-- Running sums, so that statistics never read the games. The player '' is the overall figure.
CREATE TABLE tallies (
    topic  TEXT NOT NULL,           -- all, game or level
    player TEXT NOT NULL,
    name   TEXT NOT NULL,           -- of the game or the level
    played INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    PRIMARY KEY (topic, player, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    player TEXT PRIMARY KEY,        -- the name in lower case
    name   TEXT NOT NULL,
    seen   INTEGER NOT NULL
) STRICT;

-- What a memory.json claimed, where its games did not bear that out.
CREATE TABLE imported_records (
    uid         TEXT PRIMARY KEY,
    file        TEXT NOT NULL,
    played      INTEGER NOT NULL,
    win_percent REAL NOT NULL
) STRICT;

CREATE TABLE events (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, text TEXT NOT NULL) STRICT;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
