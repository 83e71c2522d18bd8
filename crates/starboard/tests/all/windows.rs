//! Bots on Windows: their job objects, their command lines and their builds.

use std::fs;
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;

use serde_json::json;

use crate::hall::{Hall, assert_no_forfeits, standing, wait_until};

/// A command that runs until it is killed, and keeps the file `data/server.sqlite` open.
const HELPER: &str = "engine serve --listen 127.0.0.1:0 --data data";
const HELPERS_FILE: &str = "data/server.sqlite";

fn is_helper_gone(hall: &Hall) -> bool {
    fs::File::options().read(true).share_mode(0).open(hall.path(HELPERS_FILE)).is_ok()
}

/// Puts the engine at `path` too.
fn copy_engine(hall: &Hall, path: &str) {
    fs::create_dir_all(hall.path(path).parent().unwrap()).unwrap();
    fs::copy(hall.path("engine.exe"), hall.path(path)).unwrap();
}

#[test]
fn no_child_of_a_bot_outlives_a_referee_that_is_killed() {
    let hall = Hall::new();
    hall.write("bot.bat", &format!("@{HELPER} >address\r\n"));
    let mut referee =
        hall.spawn("match connect4 --engine ugi:./bot.bat --engine level:1 --startup 100000");
    wait_until(|| fs::metadata(hall.path("address")).is_ok_and(|file| file.len() > 0));
    assert!(!is_helper_gone(&hall));
    referee.kill().and_then(|()| referee.wait()).unwrap();
    wait_until(|| is_helper_gone(&hall));
}

#[test]
fn a_bot_that_leaves_a_child_loses_and_the_child_is_killed() {
    let hall = Hall::new();
    let wait = format!(":wait\r\nif not exist {HELPERS_FILE} goto wait");
    hall.write("forks.bat", &format!("@echo off\r\nstart /b {HELPER}\r\n{wait}\r\necho 4\r\n"));
    let run = hall.run("match connect4 --engine once:./forks.bat --engine level:1 --opening-plies 0 --movetime 60000 --json");
    assert_eq!(standing(&run, "forks")["forfeits"], json!({"left-children": 2}), "{}", run.err);
    assert!(is_helper_gone(&hall));
}

#[test]
fn a_bot_that_is_run_for_each_move_is_not_blamed_for_children() {
    let hall = Hall::new();
    hall.write("first.bat", "@echo 1\r\n");
    let run = hall.run("match connect4 --engine once:./first.bat --engine level:1 --opening-plies 0 --max-plies 4 --movetime 60000 --json");
    assert_no_forfeits(&run);
}

#[test]
fn a_command_has_backslashes_and_double_quotes() {
    let hall = Hall::new();
    copy_engine(&hall, "Ada's bots/new.exe");
    let bot = r#"ugi:".\Ada's_bots\new"_engine_connect4_--level_1"#;
    let arguments =
        format!("match connect4 --engine {bot} --engine level:1 --movetime 60000 --json");
    assert_no_forfeits(&hall.run(&arguments));
}

#[test]
fn a_resumed_match_notices_a_new_program_that_is_named_without_its_ending() {
    let hall = Hall::new();
    copy_engine(&hall, "ada/new.exe");
    let arguments = "match connect4 --engine ugi:ada/new_engine_connect4_--level_1 --engine level:1 --movetime 60000 --out m --json";
    assert_no_forfeits(&hall.run(arguments));
    let program = fs::File::options().append(true).open(hall.path("ada/new.exe"));
    program.unwrap().write_all(b"a second version").unwrap();
    let resumed = hall.run(&format!("{arguments} --resume --games 4"));
    assert!(resumed.err.contains("changed"), "{}", resumed.err);
}

#[test]
fn a_submission_needs_trust_and_is_built_by_cmd() {
    let hall = Hall::new();
    hall.write("class/ada/my source.txt", "@echo 1\r\n");
    hall.write(
        "class/ada/bot.toml",
        "build = 'copy \"my source.txt\" bot.bat'\r\nrun = '.\\bot.bat'\r\nprotocol = 'once'\r\n",
    );
    let arguments = "match connect4 --submissions class --engine level:1 --opening-plies 0 --max-plies 4 --movetime 60000 --json";
    let refused = hall.run(arguments);
    assert!(refused.status != 0 && refused.err.contains("--trust"), "{}", refused.err);
    assert_no_forfeits(&hall.run(&format!("{arguments} --trust")));
}
