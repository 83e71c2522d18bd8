-- Whether the game was played from a set-up position, or with hints or undo. Such a game has no
-- points, and is tallied only under the topic 'assisted'.
ALTER TABLE games ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;

-- A hash of the game without its id and annotations, by which a copy that has no id is known.
-- An import fills it in where it is null.
ALTER TABLE games ADD COLUMN fingerprint BLOB;
CREATE INDEX games_by_fingerprint ON games (fingerprint);

-- Analyses join the games, on the shelf 'analysis'. They have no result, and so never count.
INSERT INTO games (uid, shelf, updated, revision, kind, players, result, pgn)
SELECT lower(hex(randomblob(16))), 'analysis', unixepoch() * 1000, 0, kind, '["human","human"]', '*', pgn
FROM analyses ORDER BY kind;
DROP TABLE analyses;
