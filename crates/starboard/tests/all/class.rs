//! A class's submissions: finding how to run each, and the report for its author.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::hall::{Hall, ROGUE, assert_no_forfeits, standing, steady};

const CLASS: &str = "match connect4 --submissions class --movetime 20000 --seed 1 --out m --json";
const KAGGLE: &str = "def agent(obs, config):\n    return obs.board.index(0)\n";
const NODE: &str = "console.log(JSON.parse(require('fs').readFileSync(0, 'utf8')).legal[0]);";

fn write_zip(hall: &Hall, name: &str, files: &[(&str, &str)]) {
    hall.write(name, "");
    let mut zip = zip::ZipWriter::new(File::create(hall.path(name)).unwrap());
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
#[ignore = "it needs Python, Java and Node"]
fn each_language_and_protocol_is_found_and_runs_confined() {
    let hall = Hall::new();
    hall.write("class/java/Bot.java", include_str!("../fixtures/bots/Bot.java"));
    hall.write("class/c/main.c", include_str!("../fixtures/bots/bot.c"));
    hall.write("class/node/index.js", NODE);
    hall.write("class/shell/run.sh", &steady("4 3 5 2 6 1 7"));
    write_zip(&hall, "class/zipped.zip", &[("hw1/main.py", KAGGLE), ("__MACOSX/._main.py", "")]);

    // This one's agent is a package that only its own virtual environment has.
    hall.write("class/venv/bot.py", "from installed import agent\n");
    let environment = hall.path("class/venv/.venv");
    let mut make = Command::new("python3");
    assert!(
        make.args(["-m", "venv", "--without-pip"]).arg(&environment).status().unwrap().success()
    );
    let library = fs::read_dir(environment.join("lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(library.join("site-packages/installed.py"), KAGGLE).unwrap();

    for abi in ["1", "6"] {
        let arguments =
            CLASS.replace("--submissions", "--engine level:1 --gauntlet --force --submissions");
        let run = hall.run_with(&[("STARBOARD_LANDLOCK_ABI", abi)], &arguments);
        assert_no_forfeits(&run);
        assert_eq!(run.json()["games"], 12);
    }
}

#[test]
fn a_submission_that_cannot_run_loses_with_a_reason_and_stops_nobody() {
    let hall = Hall::new();
    hall.write("class/good/bot.sh", &steady("4 3 5 2 6 1 7"));
    hall.write("class/empty/essay.txt", "no code");
    hall.write("class/typo/bot.toml", "run = sh bot.sh");
    hall.write("class/unbuilt/bot.c", "int main( {");
    hall.write("class/torn.zip", "PK and no more");
    hall.write("class/marks.csv", "");
    write_zip(&hall, "class/climber.zip", &[("../../left.sh", "")]);
    write_zip(&hall, "class/deep.zip", &[(&format!("{}bot.sh", "a/".repeat(40)), "")]);
    write_zip(&hall, "class/huge.zip", &[("bot.sh", "")]);
    File::options()
        .write(true)
        .open(hall.path("class/huge.zip"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let run = hall.run(CLASS);
    for (bot, reason) in [
        ("empty", "no entry file"),
        ("typo", "bot.toml: line 1"),
        ("unbuilt", "its build failed"),
        ("torn", "cannot be unpacked"),
        ("climber", "leads out"),
        ("deep", "nested"),
        ("huge", "limit of 256 MiB"),
    ] {
        let is_told = |line: &str| line.contains(&format!("{bot} fails")) && line.contains(reason);
        assert!(run.err.lines().any(is_told), "{bot}: {}", run.err);
        assert_eq!(standing(&run, bot)["score"], 0.0);
    }
    assert!(standing(&run, "good")["won"] == 14 && run.err.contains("marks.csv is passed over"));
}

#[test]
fn a_bot_that_never_greets_is_started_once() {
    let hall = Hall::new();
    hall.write("mute.sh", "echo started >> starts; sleep 999");
    let run = hall.run(
        "match connect4 --engine ugi:sh_mute.sh --engine level:1 --games 20 --startup 400 --json",
    );
    assert_eq!(standing(&run, "mute")["forfeits"], json!({"no-start": 20}));
    assert_eq!(hall.read("starts"), "started\n");
}

/// The page of the report whose file has `part` in its name.
fn page(hall: &Hall, part: &str) -> String {
    let mut pages = fs::read_dir(hall.path("m/report")).unwrap().flatten();
    let page = pages.find(|page| page.file_name().to_string_lossy().contains(part));
    fs::read_to_string(page.unwrap_or_else(|| panic!("no page for {part}")).path()).unwrap()
}

#[test]
fn each_author_gets_a_page_and_rivals_can_be_nameless() {
    let hall = Hall::new();
    hall.write(
        "class/adelaide/bot.sh",
        &ROGUE.replace("SIN", "echo '<oops>' >&2; echo bestmove 9"),
    );
    hall.write("class/bartholomew/bot.sh", &steady("1 7 2 6 3 5 4"));
    hall.run(&format!("{CLASS} --engine level:3 --hide-names"));
    let own = page(&hall, "adelaide");
    for part in ["adelaide", "bestmove 9", "&lt;oops&gt;", "Time", "Worst moves"] {
        assert!(own.contains(part), "{part}");
    }
    assert!(!own.contains("bartholomew") && !own.contains("<oops>"));
    let report = hall.read("m/report.html");
    assert!(!report.contains("adelaide") && !report.contains("bartholomew"));
}

#[test]
#[ignore = "it needs Python"]
fn check_engine_takes_a_submission_or_a_class_and_grades_it() {
    let hall = Hall::new();
    hall.write("class/ada/bot.py", KAGGLE);
    hall.write("class/bo/bot.sh", "exit 1");
    let class = hall.run("check-engine connect4 --submissions class --json");
    let failed: Vec<_> = class.out.lines().filter(|line| line.contains(r#""failed""#)).collect();
    assert!(
        class.status == 1 && failed.len() == 1 && failed[0].contains(r#""bot":"bo""#),
        "{}",
        class.out
    );

    assert_eq!(hall.run("check-engine connect4 class --json").out, class.out);

    let share = |bot: &str| {
        let run = hall.run(&format!("check-engine connect4 {bot} --grade --json"));
        run.json()["grade"]["share"].as_f64().unwrap_or_else(|| panic!("{}", run.out))
    };
    assert!(share("class/ada") < 0.5);
    assert!(share("level:4") > 0.5);
}

#[test]
fn a_loose_file_does_not_make_a_class_one_bot() {
    let is_class = |files: &str| {
        let hall = Hall::new();
        files.split(' ').for_each(|file| hall.write(&format!("given/{file}"), ""));
        starboard_arena::is_class(&hall.path("given"))
    };
    assert!(is_class("ada/bot.py bo/main.py cy.py"));
    assert!(is_class("ada/bot.py bo.zip cy.py"));
    assert!(!is_class("player.py search/tree.py tests/test_tree.py"));
    assert!(!is_class("bot.py old/bot.py older/bot.py"));
}
