//! Where one game of a PGN file ends and the next begins.

use proptest::prelude::*;
use starboard_catalog::GameKind::Connect4;
use starboard_catalog::{Options, pgn};
use starboard_game::Seat;

use crate::{cases, read_file};

/// Each game as its first player and its number of moves, or `bad`.
fn games(text: &str) -> Vec<String> {
    let describe = |game: Result<starboard_catalog::Reading, _>| match game {
        Ok(it) => format!("{} {}", it.record.player(Seat::FIRST).unwrap_or("?"), it.record.moves()),
        Err(_) => "bad".into(),
    };
    let line = |line: &str| if line.contains('\0') { Err("not text") } else { Ok(line.to_owned()) };
    pgn::games(text.replace('\'', "\"").lines().map(line)).map(describe).collect()
}

#[test]
fn games_are_told_apart_however_they_are_laid_out() {
    let files: [(&str, &[&str]); 11] = [
        ("[White 'A']\n[White 'B']\n4", &["A 0", "B 1"]),
        ("[White 'A']\n[Site 's']\n\n[Event 'e']\n[White 'B']\n4", &["A 0", "B 1"]),
        ("[White 'A']\n[Result '1-0']\n\n[Game 'connect4']\n4", &["A 0", "? 1"]),
        ("[White 'A']\n\n[Black 'B']\n\n[Result '*']\n\n[Round '1']\n\n4", &["A 1"]),
        ("[White 'A']\n[Result '*']\n\n[TimeControl '-']\n4", &["A 1"]),
        ("[White 'A']\n[Note 'x']\n[Note 'y']\n4", &["A 1"]),
        ("[White 'A']\n4 1-0[White 'B']\n4 4", &["A 1", "B 2"]),
        ("[White 'A']\n1. 4 1-0\n\n1. 4 4 0-1", &["A 1", "? 2"]),
        ("[White 'A']\n4 *\n[White B]\n4 *\n[White 'C']\n4", &["A 1", "bad", "C 1"]),
        ("[White 'A']\n4 *\n[White 'B']\n\0\n4 *\n[White 'C']", &["A 1", "bad", "C 0"]),
        ("[White 'A']\n4 {oops *\n[White 'B']\n4 {fine} *", &["bad", "B 1"]),
    ];
    for (text, expected) in files {
        assert_eq!(games(text), expected, "{text}");
    }
}

#[test]
fn results_that_disagree_get_a_warning() {
    for (tag, moves, warning) in [
        ("1-0", "4 0-1", "taken as 0-1"),
        ("1-0", "4 *", "taken as 1-0"),
        ("0-1", "1 2 1 2 1 2 1 1-0", "taken as 1-0"),
        ("2-0", "4", "is not a result"),
        ("*", "4 {oops 4 {fine} *", "may be missing"),
        ("½-½", "4 1/2-1/2", ""),
        ("*", "1 2 1 2 1 2 1 *", ""),
    ] {
        let text = format!("[Result \"{tag}\"]\n{moves}");
        let notes = read_file(Connect4, &text, None, &Options::default()).unwrap().notes.concat();
        assert!(
            notes.contains(warning) && notes.is_empty() == warning.is_empty(),
            "{text}: {notes}"
        );
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_game_spoils_another(kinds in prop::collection::vec(0..5_usize, 1..8), is_double_spaced: bool) {
        let bodies = ["1. 4 4 *", "", "1. 4 {oops 4 *", "1. 4 (1. 3 *", "1. 4 {fine} 4 *"];
        let game = |(number, &kind): (usize, &usize)| {
            format!("[White 'P{number}']\n[Black 'Q']\n\n{}\n\n", bodies[kind])
        };
        let text: String = kinds.iter().enumerate().map(game).collect();
        let text = text.replace('\n', if is_double_spaced { "\n\n" } else { "\n" });
        let expected = kinds.iter().enumerate().map(|(number, kind)| match kind {
            1 => format!("P{number} 0"),
            2 | 3 => "bad".into(),
            _ => format!("P{number} 2"),
        });
        prop_assert_eq!(games(&text), expected.collect::<Vec<_>>());
    }
}
