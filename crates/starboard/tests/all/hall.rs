//! A folder to hold matches in, and the bots that several tests need.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::{Run, run_in};

/// A bot that plays the first open column. At its first `go` in a folder it does `SIN` instead.
pub(crate) const ROGUE: &str = r#"
while read -r word rest; do
    case $word in
        ugi) echo ugiok ;;
        isready) echo readyok ;;
        position) moves=$rest ;;
        quit) exit ;;
        go) if mkdir sinned 2>/dev/null; then SIN; continue; fi
            for column in 1 2 3 4 5 6 7; do
                case $moves in *$column*$column*$column*$column*$column*$column*) ;; *) break ;; esac
            done
            echo bestmove $column ;;
    esac
done
"#;

/// A UGI bot in `sh` that plays the first open column of `order`, such as `4 3 5 2 6 1 7`.
pub(crate) fn steady(order: &str) -> String {
    ROGUE
        .replace("if mkdir sinned 2>/dev/null; then SIN; continue; fi", "")
        .replace("1 2 3 4 5 6 7", order)
}

pub(crate) struct Hall(TempDir);

impl Hall {
    /// `./engine` in it is Starboard.
    pub(crate) fn new() -> Hall {
        let hall = Hall(TempDir::new().unwrap());
        let program = env!("CARGO_BIN_EXE_starboard");
        #[cfg(unix)]
        std::os::unix::fs::symlink(program, hall.path("engine")).unwrap();
        // There a symbolic link needs a privilege, and a hard link the same volume.
        #[cfg(windows)]
        if fs::hard_link(program, hall.path("engine.exe")).is_err() {
            fs::copy(program, hall.path("engine.exe")).unwrap();
        }
        hall
    }

    pub(crate) fn with_rogue(sin: &str) -> Hall {
        let hall = Hall::new();
        hall.write("rogue.sh", &ROGUE.replace("SIN", sin));
        hall
    }

    pub(crate) fn root(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        run_in(self.root(), arguments, "")
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn run_with(&self, variables: &[(&str, &str)], arguments: &str) -> Run {
        self.command(arguments).envs(variables.iter().copied()).output().unwrap().into()
    }

    pub(crate) fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_starboard"));
        command.args(arguments.split(' ').map(|word| word.replace('_', " ")));
        command.current_dir(self.root()).env("STARBOARD_HOME", self.path("home"));
        command
    }

    /// The processes that are running in it.
    pub(crate) fn occupants(&self) -> usize {
        let here = self.root().canonicalize().unwrap();
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let folders =
            processes.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
        folders.filter(|folder| *folder == here).count()
    }
}

pub(crate) fn wait_until(holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed().as_secs() < 60, "it never came to pass");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub(crate) fn standing(run: &Run, name: &str) -> Value {
    let summary = run.json();
    let found = summary["standings"].as_array().unwrap().iter().find(|line| line["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {summary}")).clone()
}

/// Asserts that the match ended well, and that no bot forfeited a game.
pub(crate) fn assert_no_forfeits(run: &Run) {
    assert!(run.status == 0 && !run.err.contains("forfeits"), "{}", run.err);
    assert!(run.json()["games"].as_u64() > Some(0));
}
