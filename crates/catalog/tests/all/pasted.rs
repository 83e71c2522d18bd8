//! Records as sites and other programs write them.

use starboard_catalog::GameKind::{Connect4, Quoridor};
use starboard_catalog::{GameKind, Options, PlayerKind, Reading, Source, pgn};
use starboard_game::{Game, Outcome, Reason, Seat};

use crate::read_file;

const BARRICADE: &str = r#"{"player1Username": "Ada", "player2Username": "Bo", "boardSize": 9,
    "historyCsv": "e2,e8,hd6", "winner": "2"}"#;

fn read(game: GameKind, text: &str) -> Result<Reading, String> {
    read_file(game, text, None, &Options::default())
}

fn moves(game: GameKind, text: &str) -> String {
    let record = read(game, text).unwrap_or_else(|error| panic!("{text}: {error}")).record;
    record.history().moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_are_found_in_whatever_surrounds_them() {
    for text in [
        BARRICADE,
        r#"["e2", "e8", "d6h"]"#,
        "[\n  'e2',\n  'e8',\n  'd6h'\n]",
        r#"{"moves": ["e2", "e8", "hd6"]}"#,
        "1. e2! e8?! 2. d6h??",
        "```\ne2 e8 d6h\n```",
        "https://example.org/analysis?moves=e2%2Ce8%2Chd6&flip=1",
    ] {
        assert_eq!(moves(Quoridor, text), "e2 e8 d6h", "{text}");
    }
    for text in [
        r#"["4", "4", "5"]"#,
        r#"{"moves": "445"}"#,
        "44!5?",
        "`445`",
        "1 . 4 4 2 . 5*",
        "[Event \"a\"]\n1 . 4 ... 4 2 .5*\n1 . 3 *",
        "```pgn\n[Event \"a\"]\n\n1. 4 4 2. 5 *\n```",
    ] {
        assert_eq!(moves(Connect4, text), "4 4 5", "{text}");
    }
}

#[test]
fn barricades_json_is_known_anywhere_and_has_its_players_and_its_winner() {
    let readings =
        starboard_catalog::read_any(BARRICADE, Source::File(""), Connect4, &Options::default());
    let record = readings.unwrap().remove(0).record;
    assert_eq!(
        [record.player(Seat::FIRST), record.player(Seat::SECOND)],
        [Some("Ada"), Some("Bo")]
    );
    assert_eq!(record.declared().and_then(Outcome::winner), Some(Seat::SECOND));
    let link = read(Quoridor, "https://barricade.gg/analysis?game=abc");
    assert!(link.unwrap_err().contains("the link holds no moves"));
}

#[test]
fn marks_after_moves_are_kept() {
    let written = pgn::write(&read(Quoridor, "e2! e8 e3?!").unwrap().record);
    assert!(written.ends_with("1. e2 $1 e8 2. e3 $6 *"), "{written}");
}

#[test]
fn a_game_for_four_needs_no_flag_but_a_missing_move_does_not_make_one() {
    for text in ["1. e2 b5 e8 h5", "[Game \"quoridor\"]\n1. e2 b5 e8 h5 *"] {
        let reading = read(Quoridor, text).unwrap();
        assert_eq!(reading.record.start().seats(), 4);
        assert!(reading.notes.concat().contains("--players 4"));
    }
    assert!(starboard_catalog::read(Quoridor, "e2 a1h e8", &Options::default()).is_err());
    let two = Options { players: Some(2), ..Options::default() };
    assert!(starboard_catalog::read(Quoridor, "e2 b5", &two).is_err());
}

#[test]
fn the_standards_words_for_an_ending_are_known() {
    let text = "[Termination \"Time forfeit\"]\n1. 4 1-0";
    let record = read(Connect4, text).unwrap().record;
    assert_eq!(record.declared(), Some(Outcome::win(Seat::FIRST, Reason::Time)));
}

#[test]
fn a_written_game_begins_with_the_roster_and_says_that_it_is_set_up() {
    let mut record = read(Connect4, "7/7/7/7/7/3r3 y").unwrap().record;
    let unnamed = pgn::write(&record);
    assert!(!read(Connect4, &unnamed).unwrap().record.names_players());

    let players = [PlayerKind::Human(Some("Full strength".into())), PlayerKind::FullStrength];
    record.set_players(&players);
    let written = pgn::write(&record);
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "Full strength"]
[Black "Full strength"]
[Result "*"]
[Game "connect4"]
[Variant "classic"]
[Size "7x6"]
[SetUp "1"]
[FEN "7/7/7/7/7/3r3 y 1"]
[BlackType "program"]

*"#;
    assert_eq!(written, expected);
    let mut again = read(Connect4, &written).unwrap().record;
    assert_eq!(again.players(), players);
    again.normalise_roster();
    assert_eq!(again, record);
}

#[test]
fn a_board_may_be_an_array_in_braces() {
    let mut rows = ["0, 0, 0, 0, 0, 0, 0"; 6];
    rows[4] = "0, 0, 0, 2, 0, 0, 0";
    rows[5] = "0, 0, 2, 1, 1, 0, 0";
    let nested = format!("{{\n  {{{}}},\n}}", rows.join("},\n  {"));
    for text in [
        format!("int board[6][7] = {nested};"),
        format!("int[][] board = new int[][] {nested};"),
        format!("board := [6][7]int{nested}"),
        format!("int cells[42] = {{{}}};", rows.join(", ")),
        nested,
    ] {
        let record = read(Connect4, &text).unwrap_or_else(|error| panic!("{text}: {error}")).record;
        assert_eq!(record.start().fen(), "7/7/7/7/3y3/2yrr2 r 3", "{text}");
    }
    assert_eq!(moves(Connect4, "4 4 {2 threats}"), "4 4");
}

#[test]
fn a_file_keeps_the_empty_rows_of_a_board_that_is_drawn_with_spaces() {
    let text = format!("{}   O   \n  OXX  \n", "       \n".repeat(4));
    assert_eq!(read(Connect4, &text).unwrap().record.start().fen(), "7/7/7/7/3y3/2yrr2 r 3");
}
