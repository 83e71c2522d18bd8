//! Stored games to files.

use std::path::Path;

use starboard_catalog::{Format, GameKind, Options, pgn};
use starboard_files::{Existing, display_path};
use starboard_game::internal::counted;

use crate::database::rows;
use crate::memory::{Board, Counted, Memory, Other};
use crate::{Entry, Error, Library, Shelf, games};

const GAMES_IN_MEMORY: usize = 10;

/// A file's text, and what it holds.
struct Export {
    text: String,
    /// The shelf of each game whose moves are in it.
    shelves: Vec<Shelf>,
    /// Whether it has the result of every finished game.
    has_results: bool,
    notes: Vec<String>,
}

impl Export {
    fn of(text: String, shelves: Vec<Shelf>) -> Export {
        Export { text, shelves, has_results: false, notes: Vec::new() }
    }
}

impl Library {
    /// Writes the games `ids` in the format that the extension names: all of them, or nothing. With
    /// no ids it writes as many saved games as the format takes. It returns words of success, and
    /// then notes on what it left out.
    pub fn export(
        &self,
        path: &Path,
        ids: &[i64],
        existing: Existing,
        options: &Options,
    ) -> Result<Vec<String>, Error> {
        self.check_index(&Shelf::WITH_MOVES)?;
        let export = match starboard_files::extension(path).as_str() {
            "pgn" => self.as_pgn(ids)?,
            "json" => self.as_memory(ids)?,
            "mov" => self.as_save(ids, Format::Mov, options)?,
            "dat" => self.as_save(ids, Format::Dat, options)?,
            _ => {
                return Err(Error::Refused(
                    "the file must end in .pgn, .json, .mov or .dat".into(),
                ));
            }
        };
        let left_out = if ids.is_empty() { self.left_out(&export)? } else { None };
        if export.shelves.is_empty() && !export.has_results {
            let others = left_out.map(|list| format!("; the library has only {list}"));
            let others = others.unwrap_or_default();
            return Err(Error::Refused(format!("there is nothing to export{others}")));
        }
        starboard_files::write(path, export.text.as_bytes(), existing)?;
        let games = counted(export.shelves.len() as u64, "game");
        let mut words = vec![format!("Exported {games} to {}.", display_path(path))];
        words.extend(left_out.map(|list| format!("left out: {list}")));
        words.extend(export.notes);
        Ok(words)
    }

    /// What the library has and `export` lacks, as a list in words.
    fn left_out(&self, export: &Export) -> Result<Option<String>, Error> {
        let missing = |shelf: Shelf| {
            let query = "SELECT count(*) FROM games WHERE shelf = ?1 AND (?2 OR result != '*')";
            let wanted = (shelf.name(), shelf != Shelf::Counted);
            let stored: u32 = self.read(|db| db.query_row(query, wanted, |row| row.get(0)))?;
            let written = export.shelves.iter().filter(|&&other| other == shelf).count();
            Ok::<_, Error>(u64::from(stored).saturating_sub(written as u64))
        };
        let results = if export.has_results { 0 } else { missing(Shelf::Counted)? };
        let claims = self.stats(None)?.imported.len() as u64;
        let parts = [
            (missing(Shelf::Saved)?, "saved game", "saved games"),
            (missing(Shelf::Unfinished)?, "unfinished game", "unfinished games"),
            (missing(Shelf::Unanswered)?, "game not yet saved", "games not yet saved"),
            (results, "result without its moves", "results without their moves"),
            (missing(Shelf::Analysis)?, "analysis", "analyses"),
            (claims, "imported record", "imported records"),
        ];
        let phrase = |(count, one, many)| match count {
            0 => None,
            1 => Some(format!("1 {one}")),
            _ => Some(format!("{count} {many}")),
        };
        let phrases: Vec<_> = parts.into_iter().filter_map(phrase).collect();
        Ok((!phrases.is_empty()).then(|| phrases.join(", ")))
    }

    /// The games `ids`, or with none the last `most` saved games, oldest first.
    fn chosen(&self, ids: &[i64], most: usize) -> Result<Vec<i64>, Error> {
        if !ids.is_empty() {
            return Ok(ids.into());
        }
        Ok(self.ids(&[Shelf::Saved], 0, most)?.into_iter().rev().collect())
    }

    fn as_pgn(&self, ids: &[i64]) -> Result<Export, Error> {
        let mut export = Export::of(String::new(), Vec::new());
        for id in self.chosen(ids, usize::MAX)? {
            let entry = self.game(id)?;
            export.text.extend([&pgn::write(&entry.record), "\n\n"]);
            export.shelves.push(entry.shelf);
        }
        Ok(export)
    }

    fn as_save(&self, ids: &[i64], format: Format, options: &Options) -> Result<Export, Error> {
        let entry = match ids {
            [] => self.latest(Some(GameKind::Quoridor), &[Shelf::Saved])?,
            [id] => Some(self.game(*id)?),
            _ => return Err(Error::Refused(format!("a .{format} file holds only one game"))),
        };
        let entry = entry.ok_or(Error::Refused("there is no saved game of Quoridor".into()))?;
        let lacks = if format == Format::Dat { "moves, names" } else { "names" };
        let mut notes = vec![format!("a .{format} file has no {lacks}, clocks or comments")];
        let text = starboard_catalog::write(&entry.record, format, options, &mut notes)? + "\n";
        Ok(Export { notes, ..Export::of(text, vec![entry.shelf]) })
    }

    fn as_memory(&self, ids: &[i64]) -> Result<Export, Error> {
        let overall = self.stats(None)?.overall;
        let results = self.results()?;
        let has_results = !results.is_empty();
        let mut memory = Memory {
            game_count: Some(overall.played),
            win_rate: Some(overall.win_percent),
            games: Vec::new(),
            current: None,
            other_games: Vec::new(),
            other_current: None,
            results: Some(results),
        };
        let other = |entry: &Entry, index| Other { index, pgn: pgn::write(&entry.record) };
        let mut shelves = Vec::new();
        for (index, id) in self.chosen(ids, GAMES_IN_MEMORY)?.into_iter().enumerate() {
            let entry = self.game(id)?;
            match Board::of(&entry.record) {
                Some(board) => memory.games.push(board),
                None => memory.other_games.push(other(&entry, index)),
            }
            shelves.push(entry.shelf);
        }
        if let Some(entry) = self.latest(None, &[Shelf::Unfinished])? {
            match Board::of(&entry.record) {
                Some(board) => memory.current = Some(board),
                None => memory.other_current = Some(other(&entry, shelves.len())),
            }
            shelves.push(entry.shelf);
        }
        let text = serde_json::to_string_pretty(&memory);
        let text = text.map_err(|fault| Error::Refused(fault.to_string()))? + "\n";
        Ok(Export { has_results, ..Export::of(text, shelves) })
    }

    fn results(&self) -> Result<Vec<Counted>, Error> {
        let query = "SELECT kind, players, result, assisted, uid FROM games WHERE result != '*' ORDER BY id";
        let read = |row: &rusqlite::Row| {
            let line = games::read_scoreline(row)?;
            Ok(Counted {
                id: row.get(4)?,
                game: line.kind.name().into(),
                players: line.written_players(),
                result: line.result(),
                assisted: line.is_assisted,
            })
        };
        self.read(|db| rows(db, query, [], read))
    }
}
