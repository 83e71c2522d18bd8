//! Stored games to files.

use std::path::Path;

use starboard_catalog::{Format, GameKind, Options, Record, pgn};
use starboard_files::{Existing, display_path};
use starboard_game::internal::counted;

use crate::database::rows;
use crate::memory::{self, Board, Counted, Memory};
use crate::{Error, Library, Shelf, games};

const GAMES_IN_MEMORY: usize = 10;

impl Library {
    /// Writes the games `ids` in the format that the extension names: all of them, or nothing. With
    /// no ids it writes as many saved games as the format takes. It returns words of success, and
    /// then any notes.
    pub fn export(
        &self,
        path: &Path,
        ids: &[i64],
        existing: Existing,
        options: &Options,
    ) -> Result<Vec<String>, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut notes = Vec::new();
        let (text, count) = match extension.as_str() {
            "pgn" => self.as_pgn(ids)?,
            "json" => self.as_memory(ids)?,
            "mov" => (self.as_save(ids, Format::Mov, options, &mut notes)?, 1),
            "dat" => (self.as_save(ids, Format::Dat, options, &mut notes)?, 1),
            _ => {
                return Err(Error::Refused(
                    "the file must end in .pgn, .json, .mov or .dat".into(),
                ));
            }
        };
        starboard_files::write(path, text.as_bytes(), existing)?;
        let games = counted(count as u64, "game");
        notes.insert(0, format!("Exported {games} to {}.", display_path(path)));
        Ok(notes)
    }

    fn as_pgn(&self, ids: &[i64]) -> Result<(String, usize), Error> {
        let ids = match ids {
            [] => self.ids(&[Shelf::Saved], 0, usize::MAX)?.into_iter().rev().collect(),
            _ => ids.to_vec(),
        };
        let write = |&id| self.game(id).map(|entry| pgn::write(&entry.record) + "\n\n");
        Ok((ids.iter().map(write).collect::<Result<_, _>>()?, ids.len()))
    }

    fn as_save(
        &self,
        ids: &[i64],
        format: Format,
        options: &Options,
        notes: &mut Vec<String>,
    ) -> Result<String, Error> {
        let entry = match ids {
            [] => self.latest(Some(GameKind::Quoridor), &[Shelf::Saved])?,
            [id] => Some(self.game(*id)?),
            _ => return Err(Error::Refused(format!("a .{format} file holds only one game"))),
        };
        let entry = entry.ok_or(Error::Refused("there is no saved game of Quoridor".into()))?;
        Ok(starboard_catalog::write(&entry.record, format, options, notes)? + "\n")
    }

    fn as_memory(&self, ids: &[i64]) -> Result<(String, usize), Error> {
        let named = |&id| {
            let unfit = format!("game {id} is not classic Connect Four; export it as .pgn");
            Board::of(&self.game(id)?.record).ok_or(Error::Refused(unfit))
        };
        let games: Vec<_> = match ids {
            [] => self
                .classics(Shelf::Saved, GAMES_IN_MEMORY)?
                .iter()
                .rev()
                .filter_map(Board::of)
                .collect(),
            _ => ids.iter().map(named).collect::<Result<_, _>>()?,
        };
        let query = "SELECT kind, players, result, uid FROM games WHERE result != '*' ORDER BY id";
        let counted = |row: &rusqlite::Row| {
            let line = games::read_scoreline(row)?;
            let (game, players) = (line.kind.name().into(), line.written_players());
            Ok(Counted { id: row.get(3)?, game, players, result: line.result() })
        };
        let (overall, count) = (self.stats(None)?.overall, games.len());
        let memory = Memory {
            game_count: Some(overall.played),
            win_rate: Some(overall.win_percent),
            games,
            current: self.classics(Shelf::Unfinished, 1)?.first().and_then(Board::of),
            results: Some(self.read(|db| rows(db, query, [], counted))?),
        };
        let text = serde_json::to_string_pretty(&memory);
        Ok((text.map_err(|fault| Error::Refused(fault.to_string()))? + "\n", count))
    }

    /// The latest games of classic Connect Four on a shelf.
    fn classics(&self, shelf: Shelf, most: usize) -> Result<Vec<Record>, Error> {
        let ids = self.ids_of(Some(GameKind::Connect4), &[shelf], 0, usize::MAX)?;
        let records = ids.into_iter().map(|id| self.game(id).map(|entry| entry.record));
        let fits = |record: &Result<Record, _>| record.iter().all(|r| memory::can_hold(r.start()));
        records.filter(fits).take(most).collect()
    }
}
