use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use starboard_table::view::{Board, Card, Game, Row, Screen, Stats};
use starboard_table::{Command, Preset, Table};
use tempfile::TempDir;

/// A table with a library of its own, on which time passes only when a step says so.
#[derive(cucumber::World)]
#[world(init = Studio::new)]
pub(crate) struct Studio {
    pub(crate) table: Table,
    pub(crate) preset: Preset,
    pub(crate) now: Instant,
    pub(crate) refusal: Option<String>,
    pub(crate) library: TempDir,
    files: TempDir,
}

impl fmt::Debug for Studio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.view().notice.fmt(f)
    }
}

impl Studio {
    fn new() -> Studio {
        let (library, files, now) =
            (TempDir::new().unwrap(), TempDir::new().unwrap(), Instant::now());
        let table = Table::open(Some(library.path()), Preset::default(), now).unwrap();
        Studio { table, preset: Preset::default(), now, refusal: None, library, files }
    }

    /// The old table gets no chance to store anything.
    pub(crate) fn restart(&mut self) {
        self.table = Table::open(Some(self.library.path()), Preset::default(), self.now).unwrap();
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.files.path().join(name)
    }

    pub(crate) fn send(&mut self, command: Command) {
        self.refusal = self.table.apply(command, self.now).err().map(|refusal| refusal.to_string());
        while self.table.view().is_working {
            self.wait();
        }
    }

    pub(crate) fn wait(&mut self) {
        std::thread::sleep(Duration::from_millis(1));
        self.table.tick(self.now);
    }

    pub(crate) fn settle(&mut self) {
        self.wait();
        while self.table.is_busy() {
            self.wait();
        }
    }

    pub(crate) fn board(&self) -> Board {
        if let Screen::Study(study) = self.table.view().screen {
            study.board
        } else {
            self.game().board
        }
    }

    pub(crate) fn game(&self) -> Game {
        let Screen::Game(game) = self.table.view().screen else { panic!("no game is on show") };
        *game
    }

    pub(crate) fn stats(&self) -> Stats {
        let Screen::Stats(stats) = self.table.view().screen else { panic!("Stats is not on show") };
        *stats
    }

    pub(crate) fn cards(&self) -> Vec<Card> {
        match self.table.view().screen {
            Screen::Continue(page) => page.cards,
            _ => self.stats().saved.cards,
        }
    }

    pub(crate) fn row(&self, label: &str) -> Row {
        let Screen::NewGame(form) = self.table.view().screen else { panic!("no form is on show") };
        form.rows.into_iter().find(|row| row.label == label).unwrap()
    }
}
