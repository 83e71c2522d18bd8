//! What `games import` makes of a file, and of a game that it has seen before.

use serde_json::json;

use crate::home::Home;

const NO_ID: &str = include_str!("../fixtures/no-id.pgn");

fn counts(run: &crate::Run) -> [u64; 4] {
    ["added", "known", "updated", "skipped"].map(|key| run.json()[key].as_u64().unwrap())
}

#[test]
fn a_game_with_no_moves_keeps_its_own_names_and_result() {
    let home = Home::new();
    assert_eq!(counts(&home.import_text(include_str!("../fixtures/tags-only.pgn"))), [2, 0, 0, 0]);
    let game = |id| {
        let shown = home.run(&format!("games show {id} --json")).json();
        json!([shown["players"], shown["result"], shown["plies"]])
    };
    assert_eq!(
        [game(1), game(2)],
        [json!([["Ada", "Bo"], "1-0", 0]), json!([["Cy", "Di"], "*", 2])]
    );
}

#[test]
fn an_unclosed_comment_spoils_one_game() {
    let imported = Home::new().import_text(include_str!("../fixtures/open-brace.pgn"));
    assert_eq!((imported.status, counts(&imported)), (1, [9, 0, 0, 1]));
    assert!(imported.err.contains("game 2: skipped"), "{}", imported.err);
}

#[test]
fn every_bad_game_is_reported_by_number() {
    let game = |number| format!("[Round \"{number}\"]\n{} *\n", if number == 25 { 4 } else { 9 });
    let imported = Home::new().import_text(&(1..=30).map(game).collect::<String>());
    assert_eq!(counts(&imported), [1, 0, 0, 29]);
    assert!(imported.err.contains("game 20: ") && imported.err.contains("too: 21-24, 26-30\n"));
}

#[test]
fn a_game_and_its_reviewed_copy_count_once() {
    for order in [["game.pgn", "reviewed.pgn"], ["reviewed.pgn", "game.pgn"]] {
        let home = Home::new();
        home.write("game.pgn", NO_ID);
        home.run("review connect4 --file game.pgn -o reviewed.pgn");
        assert_eq!(home.run(&format!("games import {}", order.join(" "))).status, 0);
        assert_eq!(home.tally(), json!([1, 1, 0, 0, 100.0]));
        assert!(home.run("games show 1").out.contains("[%eval"));
    }
}

#[test]
fn a_game_from_before_fingerprints_is_known_too() {
    let home = Home::new();
    home.import_text(&NO_ID.replace("4. 1", "4. 1 {First}"));
    let db = rusqlite::Connection::open(home.path("home/library.sqlite")).unwrap();
    db.execute("UPDATE games SET fingerprint = NULL", []).unwrap();
    assert_eq!(counts(&home.import_text(&NO_ID.replace("4. 1", "4. 1 {Second}"))), [0, 1, 1, 0]);
}

#[test]
fn the_same_moves_by_other_people_are_another_game() {
    let home = Home::new();
    home.import_text(NO_ID);
    assert_eq!(counts(&home.import_text(&NO_ID.replace("Cy", "Di"))), [1, 0, 0, 0]);
}

#[test]
fn a_known_game_takes_what_is_new_and_loses_nothing() {
    let home = Home::new();
    let first = "[GameId \"g\"]\n[White \"Adda\"]\n[Black \"Bo\"]\n[Site \"Home\"]\n\
                 1. 4 {Old} (1. 3) 4 2. 5 1-0";
    let second = "[GameId \"g\"]\n[White \"Ada\"]\n[Black \"?\"]\n[Event \"Cup\"]\n\
                  1. 4! {New} (1. 3 3) (1. 2) 4 2. 5 1-0";
    home.import_text(first);
    assert_eq!(counts(&home.import_text(second)), [0, 1, 1, 0]);
    let merged = home.run("convert connect4 --game 1 --to pgn").out;
    let parts = ["White \"Ada\"", "Black \"Bo\"", "Home", "Cup", "{White was \"Adda\"}"];
    for part in parts.into_iter().chain(["1. 4 $1 {Old} {New} (1. 3 3) (1. 2) 1... 4 2. 5 1-0"]) {
        assert!(merged.contains(part), "{part} in {merged}");
    }
    assert_eq!(home.run("stats --player Ada --json").json()["won"], 1);
    assert_eq!(home.run("stats --player Adda --json").json()["played"], 0);
    // Neither file changes anything a second time, so the older name does not come back.
    for text in [first, second] {
        assert_eq!(counts(&home.import_text(text)), [0, 1, 0, 0]);
    }
}

#[test]
fn a_game_that_went_on_elsewhere_keeps_its_notes_here() {
    let home = Home::new();
    home.import_text("[GameId \"g\"]\n1. 4 {Here} *");
    assert_eq!(counts(&home.import_text("[GameId \"g\"]\n1. 4 4 0-1")), [1, 0, 0, 0]);
    assert_eq!(home.run("games list").out.lines().count(), 1);
    assert!(home.run("games show 1").out.contains("1. 4 {Here} 1... 4 0-1"));
}

#[test]
fn a_result_from_elsewhere_drops_no_stored_move() {
    let home = Home::new();
    home.import_text("[GameId \"g\"]\n1. 4 5 *");
    let result =
        json!({"id": "g", "game": "connect4", "players": ["human", "level:1"], "result": "1-0"});
    home.import_text(&json!({"games": [], "results": [result]}).to_string());
    assert_eq!(home.tally()[1], 1);
    assert_eq!(home.run("convert connect4 --game 1 --to moves").out, "45\n");
}

#[test]
fn a_file_that_reads_more_than_one_way_is_not_guessed_at() {
    let home = Home::new();
    home.write("won.dat", "W: i7, c2v\nB: d4, f6h");
    let refused = home.run("games import won.dat");
    assert!(
        refused.status == 1 && refused.err.contains("e9 or --white-starts e1 or --white-starts a5")
    );
    assert_eq!(home.run("games list").out, "");
    home.run("games import won.dat --white-starts a5");
    let position = &home.run("games show 1 --json").json()["position"];
    assert_eq!(position["fen"], "b3 / f6 / g9 d4 / 9 9 / 2");
    assert_eq!(position["result"]["winner"], 1);
}
