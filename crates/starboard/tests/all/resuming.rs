//! `match --resume`: what it keeps, what it plays again, and whose commands it runs.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use serde_json::json;

use crate::hall::{Hall, ROGUE, standing, steady, wait_until};
use crate::run_in;

/// A PGN less its moves' times, which differ from run to run.
fn untimed(pgn: &str) -> Vec<&str> {
    pgn.split_whitespace().filter(|word| !word.starts_with("0:00:")).collect()
}

#[test]
fn a_match_that_is_killed_or_interrupted_resumes_to_the_same_games() {
    let hall = Hall::new();
    let arguments = "match connect4 --engine level:3 --engine ugi:./engine_engine_connect4_--level_3 --engine level:2 --games 60 --movetime 20000 --seed 5 --json";
    let whole = hall.run(&format!("{arguments} --out whole"));
    let size = || fs::metadata(hall.path("cut/games.pgn")).map_or(0, |file| file.len());
    for (signal, start) in [("-9", "--force"), ("-INT", "--resume"), ("-9", "--resume")] {
        let before = size();
        let mut referee = hall.spawn(&format!("{arguments} --out cut {start} --concurrency 2"));
        wait_until(|| size() > before + 2000);
        Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", referee.id())])
            .status()
            .unwrap();
        referee.wait().unwrap();
    }
    let games = hall.read("cut/games.pgn");
    hall.write("cut/games.pgn", &games[..games.len() - 9]);
    assert_eq!(hall.run("match connect4 --out cut --resume --json").out, whole.out);
    assert!(untimed(&hall.read("cut/games.pgn")) == untimed(&hall.read("whole/games.pgn")));
    for file in ["standings.csv", "report.html"] {
        assert!(hall.read(&format!("cut/{file}")) == hall.read(&format!("whole/{file}")), "{file}");
    }
    assert_eq!(
        ["", "--resume --gauntlet"]
            .map(|more| hall.run(&format!("{arguments} --out cut {more}")).status),
        [1, 2]
    );
}

#[test]
fn a_late_or_mended_bot_plays_only_its_own_games() {
    let hall = Hall::new();
    let two = "match connect4 --engine level:2 --engine level:3 --seed 1 --movetime 20000 --json";
    let third = "--engine ugi:sh_rogue.sh";
    hall.run(&format!("{two} --out m"));
    hall.write("rogue.sh", "exit 1");
    assert!(
        hall.run(&format!("{two} {third} --out m --resume"))
            .err
            .contains("4 games to play after 2 on file")
    );
    hall.write("rogue.sh", &ROGUE.replace("SIN", "echo bestmove 4"));
    let mended = hall.run("match connect4 --out m --resume --json");
    assert!(
        mended.err.contains("rogue has changed") && mended.err.contains("4 games to play after 2"),
        "{}",
        mended.err
    );
    assert_eq!(
        (
            standing(&mended, "rogue")["forfeits"].clone(),
            hall.read("m/replaced.pgn").matches("[Round").count()
        ),
        (json!({}), 4)
    );
    assert!(hall.run("match connect4 --out m --resume").err.contains("0 games to play after 6"));
}

/// A hall whose folder `m` is a copy of a stored match.
fn with_fixture(fixture: &str) -> Hall {
    let hall = Hall::new();
    for file in ["match.json", "games.pgn"] {
        let stored = format!("{}/tests/fixtures/{fixture}/{file}", env!("CARGO_MANIFEST_DIR"));
        hall.write(&format!("m/{file}"), &fs::read_to_string(stored).unwrap());
    }
    hall
}

/// The bots of each game of four, by their one-letter names in the order of their seats.
fn seatings(pgn: &str) -> Vec<String> {
    let tags = pgn.lines().filter(|line| line.starts_with("[Seat") && !line.contains("Type"));
    let names: Vec<_> = tags.map(|line| line.split('"').nth(1).unwrap()).collect();
    names.chunks(4).map(|game| game.concat()).collect()
}

#[test]
fn four_bots_sit_in_every_order_unless_their_match_began_with_one() {
    for (fixture, wins, orders) in
        [("match-1-four", [3, 0, 3, 2], 4), ("match-3-four", [4, 1, 3, 0], 24)]
    {
        let hall = with_fixture(fixture);
        let run = hall.run("match quoridor --out m --resume --json");
        assert_eq!(["a", "b", "c", "d"].map(|bot| standing(&run, bot)["won"].clone()), wins);
        hall.run("match quoridor --out m --resume --games 12");
        hall.run("match quoridor --out m --resume --games 24");
        let seatings = seatings(&hall.read("m/games.pgn"));
        assert_eq!(seatings.len(), 24);
        assert_eq!(seatings.iter().collect::<HashSet<_>>().len(), orders, "{fixture}");
    }
}

#[test]
fn each_version_of_a_match_folder_is_resumed() {
    for fixture in ["match-1", "match-2"] {
        let hall = with_fixture(fixture);
        let run = hall.run("match connect4 --out m --resume --games 4 --yes --json");
        assert!(run.err.contains("6 games to play after 6 on file"), "{fixture}: {}", run.err);
        assert_eq!(standing(&run, "absent")["forfeits"], json!({"no-start": 8}));
    }
}

const CENTRE: &str = "4 3 5 2 6 1 7";
const EDGE: &str = "1 7 2 6 3 5 4";
const QUICK: &str = "match connect4 --movetime 20000 --seed 1 --json --out m";

#[test]
fn a_late_bot_with_the_same_file_name_joins_and_replaces_nobody() {
    let hall = Hall::new();
    hall.write("ada/bot.sh", &steady(CENTRE));
    hall.write("bo/bot.sh", &steady(EDGE));
    hall.run(&format!("{QUICK} --engine ugi:sh_ada/bot.sh --engine level:1"));
    let late = hall.run(&format!("{QUICK} --resume --engine ugi:sh_bo/bot.sh"));
    assert!(late.err.contains("4 games to play after 2 on file"), "{}", late.err);
    assert!(!hall.path("m/replaced.pgn").exists());
}

#[test]
fn a_renamed_folder_changes_no_result() {
    let hall = Hall::new();
    hall.write("ada/bot.sh", &steady(CENTRE));
    let before =
        hall.run(&format!("{QUICK} --engine ugi:sh_ada/bot.sh --engine level:1 --games 10"));
    let games = hall.read("m/games.pgn");
    fs::rename(hall.path("ada"), hall.path("adah")).unwrap();
    assert_eq!(hall.run(&format!("{QUICK} --resume")).out, before.out);

    let longer = hall.run(&format!("{QUICK} --resume --games 12"));
    assert!(
        longer.status == 1 && longer.err.contains("Nothing has been changed"),
        "{}",
        longer.err
    );
    assert!(hall.read("m/games.pgn") == games);

    let found = hall.run(&format!("{QUICK} --resume --games 12 --engine ugi:sh_adah/bot.sh"));
    assert!(found.err.contains("2 games to play after 10 on file"), "{}", found.err);
}

#[test]
#[ignore = "it needs Python"]
fn a_changed_helper_module_has_the_bots_games_played_again() {
    let hall = Hall::new();
    hall.write("ada/bot.py", "from helper import agent");
    hall.write("ada/helper.py", "def agent(obs): return obs.board.index(0)");
    hall.run(&format!("{QUICK} --engine kaggle:ada/bot.py --engine level:1"));
    hall.write("ada/notes.txt", "This is no part of the bot.");
    assert!(hall.run(&format!("{QUICK} --resume")).err.contains("0 games to play"));
    hall.write("ada/helper.py", "def agent(obs): return 6 - obs.board[6::-1].index(0)");
    let run = hall.run(&format!("{QUICK} --resume --games 4"));
    assert!(run.err.contains("bot has changed"), "{}", run.err);
    assert_eq!(hall.read("m/replaced.pgn").matches("[Round").count(), 2);
}

#[test]
#[ignore = "it needs Java"]
fn a_changed_class_file_has_the_bots_games_played_again() {
    let hall = Hall::new();
    let compile = |source: &str| {
        hall.write("ada/Bot.java", source);
        assert!(Command::new("javac").arg(hall.path("ada/Bot.java")).status().unwrap().success());
        fs::remove_file(hall.path("ada/Bot.java")).unwrap();
    };
    let source = include_str!("../fixtures/bots/Bot.java");
    compile(source);
    hall.run(&format!("{QUICK} --engine ada=ugi:java_-cp_ada_Bot --engine level:1"));
    compile(&source.replace("String position = \"\"", "String position = \"none\""));
    let run = hall.run(&format!("{QUICK} --resume"));
    assert!(run.err.contains("ada has changed"), "{}", run.err);
}

#[test]
fn a_file_that_an_editor_has_trimmed_keeps_its_last_game() {
    let hall = Hall::new();
    hall.run(&format!("{QUICK} --engine level:2 --engine level:1"));
    let games = hall.read("m/games.pgn");
    for edited in [games.trim_end().to_owned(), games.trim_end().replace('\n', "\r\n")] {
        hall.write("m/games.pgn", &edited);
        let run = hall.run(&format!("{QUICK} --resume"));
        assert!(run.err.contains("0 games to play after 2"), "{}", run.err);
    }
}

#[test]
fn a_mistyped_folder_is_not_started_afresh() {
    let hall = Hall::new();
    let run = hall.run(&format!("{QUICK} --resume --engine level:2 --engine level:1"));
    assert!(run.status != 0 && run.err.contains("no match"), "{}", run.err);
    assert!(!hall.path("m").exists());
}

#[test]
fn no_command_of_a_received_match_runs_until_it_is_agreed_to() {
    let hall = Hall::new();
    let mark = hall.path("it-ran");
    hall.write("ada/bot.sh", &format!("echo > {}\n{}", mark.display(), steady(CENTRE)));
    hall.run(&format!("{QUICK} --engine ugi:sh_ada/bot.sh --engine level:1"));
    // Another user has another home.
    fs::remove_dir_all(hall.path("home")).unwrap();
    fs::remove_file(&mark).unwrap();

    let finished = hall.run(&format!("{QUICK} --resume --trust"));
    assert!(finished.status == 0 && !mark.exists(), "{}", finished.err);
    let longer = format!("{QUICK} --resume --games 4");
    // A pipe is nobody's agreement.
    let refused = run_in(hall.root(), &format!("{longer} --trust"), "y\n");
    assert!(
        refused.status == 1 && refused.err.contains("bot: ugi:sh ada/bot.sh"),
        "{}",
        refused.err
    );
    assert!(!mark.exists());

    let agreed = hall.run(&format!("{longer} --yes"));
    assert_eq!(standing(&agreed, "bot")["forfeits"], json!({}), "{}", agreed.err);
    assert!(!mark.exists(), "--yes does not lift confinement");
    let again = hall.run(&format!("{QUICK} --resume --games 6"));
    assert!(again.status == 0 && !mark.exists(), "{}", again.err);

    // Agreement is to a command, and is not in the folder.
    hall.write("m/match.json", &hall.read("m/match.json").replace("ugi:sh ada", "ugi:sh -e ada"));
    assert_eq!(hall.run(&format!("{QUICK} --resume --games 8")).status, 1);
}

#[test]
fn a_received_match_of_levels_needs_no_agreement() {
    let hall = Hall::new();
    hall.run(&format!("{QUICK} --engine level:2 --engine level:1"));
    fs::remove_dir_all(hall.path("home")).ok();
    assert_eq!(hall.run(&format!("{QUICK} --resume --games 4")).json()["games"], 4);
}
