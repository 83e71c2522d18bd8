//! The program as its users run it.
//!
//! The modules that are for Linux alone have confined bots, and no other system can confine one.

mod asking;
#[cfg(target_os = "linux")]
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod console;
mod figures;
mod hall;
mod home;
mod imports;
mod joining;
mod kills;
mod library;
mod listings;
mod matches;
mod nonsense;
mod online;
mod outages;
mod outputs;
#[cfg(target_os = "linux")]
mod outside_bots;
mod pictures;
mod quoridor;
mod remote_bots;
#[cfg(target_os = "linux")]
mod resuming;
mod serving;
mod solving;
mod storage;
mod study;
// Windows' pseudo-console paints a screen of its own, so the modes that the program sets cannot be seen.
#[cfg(unix)]
mod terminal;
#[cfg(windows)]
mod windows;

use serde_json::Value;

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    /// The last line of the output, as JSON.
    fn json(&self) -> Value {
        serde_json::from_str(self.out.lines().last().unwrap_or_else(|| panic!("{}", self.err)))
            .unwrap()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

/// Runs the program in a new folder. `arguments` are split at spaces, and `_` stands for a space.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

fn run_in(folder: &std::path::Path, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    // Elsewhere no variable hides the display, and a window would open.
    let is_open = arguments.starts_with("play") && !arguments.contains("--ui");
    let arguments = format!("{arguments}{}", if is_open { " --ui plain" } else { "" });
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_starboard"))
        .args(arguments.split_whitespace().map(|argument| argument.replace('_', " ")))
        .current_dir(folder)
        .env("STARBOARD_HOME", folder.join("home"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("CLICOLOR_FORCE")
        .write_stdin(input.as_ref())
        .output()
        .unwrap()
        .into()
}
