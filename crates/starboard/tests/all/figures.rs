//! What a match's table claims, and what its games record.

use std::collections::HashSet;

use serde_json::Value;

use crate::hall::{Hall, standing, steady};

fn hall_of_steady_bots() -> Hall {
    let hall = Hall::new();
    hall.write("a.sh", &steady("4 3 5 2 6 1 7"));
    hall.write("b.sh", &steady("4 5 3 6 2 7 1"));
    hall
}

#[test]
fn each_pairing_has_an_opening_of_its_own() {
    let hall = Hall::new();
    hall.run(&format!("match connect4 {} --seed 1 --out m", "--engine level:1 ".repeat(4)));
    let opening = |pairing| {
        let run = hall
            .run(&format!("show connect4 --file m/games.pgn --index {pairing}.1 --ply 4 --json"));
        run.json()["fen"].to_string()
    };
    assert_eq!((1..=6).map(opening).collect::<HashSet<_>>().len(), 6);
}

#[test]
#[cfg_attr(windows, ignore = "its bots are shell scripts")]
fn a_repeated_game_is_no_new_evidence() {
    let hall = hall_of_steady_bots();
    hall.write("openings", "11\n23\n47\n65\n");
    let bots = "match connect4 --engine ugi:sh_a.sh --engine ugi:sh_b.sh --openings openings --movetime 20000 --json";
    let once = hall.run(&format!("{bots} --games 8"));
    let often = hall.run(&format!("{bots} --games 400"));
    assert_eq!(often.json()["repeated"], 392);
    for key in ["elo", "error", "los"] {
        assert_eq!(standing(&often, "a")[key], standing(&once, "a")[key]);
    }
    let test = hall.run(&format!("{bots} --sprt 0,10")).json();
    assert!(test["finished"] == true && test["sprt"]["verdict"].is_null(), "{test}");
}

#[test]
#[cfg_attr(windows, ignore = "its bots are shell scripts")]
fn bots_that_tie_share_a_rank() {
    let hall = hall_of_steady_bots();
    let run = hall.run("match connect4 --engine x=ugi:sh_a.sh --engine y=ugi:sh_a.sh --engine level:5 --movetime 20000 --seed 1 --json");
    assert_eq!(["Level 5", "x", "y"].map(|name| standing(&run, name)["rank"].clone()), [1, 2, 2]);
}

#[test]
fn a_level_anchors_the_scale() {
    let run = Hall::new().run("match connect4 --engine level:2 --engine level:1 --engine level:3 --gauntlet --games 100 --anchor level:2=1000 --seed 1 --json");
    let elos = ["Level 1", "Level 2", "Level 3"].map(|name| standing(&run, name)["elo"].as_f64());
    assert!(elos[0].is_some() && elos.is_sorted() && elos[1] == Some(1000.0), "{elos:?}");
    assert_eq!(run.json()["anchored"], true);
}

#[test]
fn an_anchor_that_wins_every_game_leaves_the_others_their_ratings() {
    let arguments = "match connect4 --engine a=level:1 --engine b=level:1 --engine level:5 --games 6 --anchor level:5 --seed 1";
    let run = Hall::new().run(&format!("{arguments} --json"));
    assert!(run.json()["anchored"] == false && standing(&run, "a")["elo"].is_f64(), "{}", run.out);
    assert!(Hall::new().run(arguments).out.contains("The anchor won or lost every game"));
}

#[test]
fn there_is_no_match_if_no_bot_starts() {
    let run = Hall::new().run("match connect4 --engine ugi:./absent --engine ugi:false");
    assert!(
        run.status == 1 && run.out.is_empty() && run.err.contains("no bot starts"),
        "{}",
        run.err
    );
}

#[test]
fn more_games_at_once_than_cores_brings_a_warning() {
    let warns = |concurrency| {
        let arguments =
            format!("match connect4 --engine level:1 --engine level:2 --concurrency {concurrency}");
        Hall::new().run(&arguments).err.contains("exceeds")
    };
    assert_eq!((warns(1), warns(256)), (false, true));
}

#[test]
fn a_game_records_each_move_and_its_opening_is_not_graded() {
    let hall = Hall::new();
    hall.write("openings", "1177");
    hall.run("match connect4 --engine ugi:./engine_engine_connect4_--level_3 --engine level:2 --openings openings --seed 1 --out m");
    let games = hall.read("m/games.pgn");
    assert!(["[%emt ", "[%depth ", "[%score "].iter().all(|part| games.contains(part)), "{games}");

    let review = hall.run("review connect4 --file m/games.pgn --index 1.2 --json").json();
    let grades: Vec<&Value> =
        review["moves"].as_array().unwrap().iter().map(|graded| &graded["grade"]).collect();
    assert_eq!(grades.iter().rposition(|grade| *grade == "opening"), Some(3), "{review}");
    assert!(grades[..4].iter().all(|grade| *grade == "opening"));
}
