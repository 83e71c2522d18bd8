//! A folder to run the program in, with a library of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::{Run, run_in};

pub(crate) struct Home(pub(crate) TempDir);

impl Home {
    pub(crate) fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub(crate) fn from_fixture(library: &[u8]) -> Home {
        let home = Home::new();
        fs::create_dir(home.path("home")).unwrap();
        fs::write(home.path("home/library.sqlite"), library).unwrap();
        home
    }

    /// With a saved win as Yellow, a loss that was not saved, saved Quoridor, and an unfinished game.
    pub(crate) fn lived_in() -> Home {
        let home = Home::new();
        home.play("connect4 --p1 level:1 --p2 human:Ada --seed 2", "1\n1\n1\n1\ny\n");
        home.play("connect4 --p1 human:Ada", "resign\nn\n");
        home.play("quoridor --p1 human:Ada --p2 human:Bo", "e2\nresign\ny\n");
        home.play("connect4 --p2 human --time 5+3", "4\n5\n");
        home
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        run_in(self.0.path(), arguments, "")
    }

    pub(crate) fn play(&self, arguments: &str, input: &str) -> Run {
        run_in(self.0.path(), &format!("play {arguments}"), input)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn import(&self, file: &Path) -> Run {
        fs::copy(file, self.path("incoming")).unwrap();
        self.run("games import incoming --json")
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into()
    }

    pub(crate) fn import_text(&self, text: &str) -> Run {
        self.write("incoming", text);
        self.run("games import incoming --json")
    }

    /// The program, for a test that wires its streams itself.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_starboard"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("STARBOARD_HOME", self.path("home")).stdin(Stdio::null());
        command
    }

    pub(crate) fn tally(&self) -> Value {
        let stats = self.run("stats --json").json();
        ["played", "won", "drawn", "lost", "win_percent"].map(|key| stats[key].clone()).into()
    }
}
