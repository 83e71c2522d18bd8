-- A topic is "connect4 puzzles", "quoridor puzzles" or "connect4 drill".
CREATE TABLE standings (
    topic  TEXT PRIMARY KEY,
    rating INTEGER,
    solved INTEGER NOT NULL,
    tried  INTEGER NOT NULL
) STRICT;

-- Positions that the player got wrong, and will be asked again.
CREATE TABLE missed (
    topic  TEXT NOT NULL,
    pgn    TEXT NOT NULL,
    due    INTEGER,                 -- the topic's `tried` from which it is asked; null once learned
    streak INTEGER NOT NULL,        -- right answers in a row
    PRIMARY KEY (topic, pgn)
) STRICT;

-- The analysis board of each game, as it was last left.
CREATE TABLE analyses (kind TEXT PRIMARY KEY, pgn TEXT NOT NULL) STRICT;
