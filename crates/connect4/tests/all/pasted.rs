//! Boards as programs print them and people paste them.

use proptest::prelude::*;
use starboard_connect4::notation::{self, Options, Reading};
use starboard_connect4::{Cell, Game, Outcome, Position, Reason, Seat, Side, Variant};

use crate::{cases, classic, options, random_game, rules};

/// The marks for an empty cell, Red and Yellow.
type Marks = [&'static str; 3];
type Rows = Vec<Vec<&'static str>>;

const NUMBERS: Marks = ["0", "1", "2"];
const LETTERS: Marks = [".", "X", "O"];
const BLANKS: Marks = [" ", "X", "O"];

fn read(text: &str) -> Result<Reading, String> {
    notation::read_with_notes(text, &Options::default()).map_err(|error| error.to_string())
}

/// The top row first.
fn rows(position: &Position, marks: Marks) -> Rows {
    let size = position.rules().size();
    let mark = |column, row| {
        let cell = Cell::new(column, row).unwrap();
        marks[position.disc(cell).map_or(0, |side| 1 + usize::from(side == Side::Yellow))]
    };
    let row = |row| (0..size.width()).map(|column| mark(column, row)).collect();
    (0..size.height()).rev().map(row).collect()
}

/// Each column from the bottom.
fn columns(position: &Position, marks: Marks) -> Rows {
    let rows = rows(position, marks);
    (0..rows[0].len()).map(|column| rows.iter().rev().map(|row| row[column]).collect()).collect()
}

/// Each row as `form`, with its cells for `@` and its number from the bottom for `#`.
fn lines(rows: &Rows, form: &str, between: &str) -> String {
    let line = |(index, row): (usize, &Vec<&str>)| {
        form.replace('#', &(rows.len() - index).to_string()).replace('@', &row.join(between))
    };
    rows.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

fn reversed<T>(list: Vec<T>) -> Vec<T> {
    list.into_iter().rev().collect()
}

/// The position in every form that has the top row first.
fn prints(position: &Position) -> Vec<String> {
    let print = |marks, form, between| lines(&rows(position, marks), form, between);
    let flat = |marks| rows(position, marks).concat();
    let width = position.rules().size().width();
    let labels: Vec<_> = (0..width).map(|column| column.to_string()).collect();
    let names: Vec<_> = (1..=flat(NUMBERS).len()).map(|cell| format!("pos_{cell:02}")).collect();
    let floats = ["0.0", "1.0", "-1.0"];
    vec![
        format!("array([{}], dtype=int8)", print(NUMBERS, "[@],", ", ")),
        format!("tensor([{}], device='cuda:0')", print([" 0.", " 1.", "-1."], "[@],", ", ")),
        format!("[{}]", print([" 0", " 1", "-1"], " [@]", " ")),
        format!("board = [{}]", print(["None", "'R'", "'Y'"], "[@],", ", ").replace('\n', " ")),
        format!("[{}]", print(["' '", "'X'", "'O'"], "[@]", " ")),
        format!("({})", print(["np.int64(0)", "np.int64(1)", "np.int64(2)"], "(@),", ", ")),
        format!("[{}]", print(LETTERS, "\"@\",", "")),
        format!("[{}]", flat(NUMBERS).join(",\n  ")),
        flat(NUMBERS).concat(),
        print(["0.00e+00", "1.00e+00", "2.00e+00"], "@", " "),
        print(["", "X", "O"], "@", ","),
        print(NUMBERS, "@", "\t"),
        print(LETTERS, "@", "").replace('\n', "\\n"),
        print(NUMBERS, "r# @", " "),
        print(["*", "X", "O"], "@", " "),
        print(["\x1b[47m \x1b[0m", "\x1b[41m \x1b[0m", "\x1b[103m \x1b[0m"], "|@|", "|"),
        flat(["0,0", "1,0", "-1,0"]).join(";"),
        format!("{}\n{}", reversed(names.clone()).join(","), reversed(flat(NUMBERS)).join(",")),
        format!("[{}]", print(NUMBERS, "'@',", "")),
        format!("   {}\n{}", labels.join("  "), print(floats, "#  @", "  ")),
        format!(
            "| | {} |\n|{}\n{}",
            labels.join(" | "),
            "--:|".repeat(width + 1),
            print(BLANKS, "| # | @ |", " | ")
        ),
        print(BLANKS, "# |@| #\n  +-+-+-+-+", "|"),
        print(BLANKS, " @ ", " | "),
        print(BLANKS, "@", ""),
        print(BLANKS, "@ ", " "),
        print(BLANKS, "|@|", ""),
        print(BLANKS, "|@|", " "),
        format!("  {}\n{}", labels.join(" "), print(BLANKS, "| @ |", " ")),
        print(LETTERS, "Row #: @", " "),
        print(BLANKS, "[@]", "]["),
        print(["⚪\u{FE0F}", "🔴", "🟡"], "@", ""),
        print([":black_large_square:", ":red_circle:", ":yellow_circle:"], "@", ""),
        format!("```text\n{}\n```", print(LETTERS, "@", " ")),
        print([".", "\x1b[1;31mX\x1b[0m", "\x1b[33mO\x1b[0m"], "@", ""),
        print([".", "\x1b[91m●\x1b[0m", "\x1b[38;5;226m●\x1b[0m"], "@", " "),
        print(["○", "[31mO[0m", "[33mO[0m"], "| @ |", " | "),
        format!("id,{},winner\n1,{},-1", names.join(","), flat(floats).join(",")),
        format!("obs = {{'step': None, 'board': [{}]}}", flat(NUMBERS).join(", ")),
        format!(r#"{{"board": [{}]}}"#, print(NUMBERS, "[@]", ",").replace('\n', ",")),
        columns(position, ["b", "x", "o"]).concat().join(",") + ",draw",
    ]
}

#[test]
fn an_unusual_reading_has_a_note() {
    let position = *classic("445362").position();
    let upside_down = reversed(rows(&position, NUMBERS));
    let texts = [
        (lines(&upside_down, "[@]", " "), "the bottom row first"),
        (lines(&columns(&position, NUMBERS), "[@]", " "), "a line for each column"),
        (columns(&position, NUMBERS).concat().join(" "), "a column at a time"),
        (lines(&rows(&position, [".", "X", "0"]), "@", " "), "`0` as Yellow"),
        (lines(&rows(&position, ["⚪", "🔴", "🔵"]), "@", ""), "`🔵` as Yellow"),
        (format!("My game:\n{}", lines(&rows(&position, LETTERS), "@", "")), "`My game:`"),
        ("x3 o3 x4 o2 x5 o1".into(), "count from 0"),
    ];
    for (text, note) in texts {
        let reading = read(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(*reading.game.position(), position, "{text}");
        assert!(reading.notes.concat().contains(note), "{text}: {:?}", reading.notes);
    }
}

#[test]
fn a_text_that_could_mean_two_boards_names_them() {
    let error = |text: String| read(&text).unwrap_err();
    let stones = error(lines(&rows(classic("45").position(), [".", "●", "○"]), "@", " "));
    assert!(stones.contains("`7/7/7/7/7/3ry2 r 2`") && stones.contains("`7/7/7/7/7/3yr2 r 2`"));
    let sideways = error(lines(&columns(classic("77").position(), NUMBERS), "@", " "));
    assert!(sideways.contains("a line for each column") && sideways.contains("--size 6x7"));

    let list = read(&rows(classic("2").position(), NUMBERS).concat().join(",")).unwrap();
    assert_eq!(list.game.position(), classic("2").position());
    assert!(list.notes[0].contains("could also be `7/7/7/7/7/6r y 1`"));
}

#[test]
fn spaces_are_no_cells_once_the_lines_have_been_trimmed() {
    let printed = lines(&rows(classic("4444445").position(), BLANKS), "@", "");
    assert!(read(&printed).is_ok());
    for trim in [str::trim_start, str::trim_end] {
        let trimmed: Vec<_> = printed.lines().map(trim).collect();
        assert!(read(&trimmed.join("\n")).is_err(), "{trimmed:?}");
    }
}

#[test]
fn a_board_of_spaces_that_is_not_whole_is_refused_with_that_cause() {
    let texts = [
        "      O\n    O X X\n-------------\n1 2 3 4 5 6 7",
        "|\n|\n|\n|\n|      O\n|    O X X\n+-------------",
        "|      O      |\n|    O X X    |\n+-------------+",
        "|       |\n|       |\n|       |\n|       |\n|   O|\n|  OXX|",
    ];
    for text in texts {
        let error = read(text).unwrap_err();
        assert!(error.contains("needs all 6 rows at their full length"), "{text}: {error}");
    }
}

#[test]
fn a_caption_may_say_whose_turn_it_is() {
    let board = lines(&rows(classic("45").position(), LETTERS), "@", " ");
    for caption in ["O's turn", "Next: yellow", "Yellow (O) to move."] {
        let reading = read(&format!("{board}\n{caption}")).unwrap();
        assert_eq!(reading.game.status().to_move(), Some(Seat::SECOND), "{caption}");
    }
}

#[test]
fn a_faulty_print_is_refused_with_its_cause() {
    let flat = rows(classic("4453").position(), NUMBERS).concat();
    let faults = [
        (format!("[{}, 0]", flat.join(", ")), "the list has 43 cells"),
        (flat.join(",").replacen('2', "5", 1), "cell 32 of the list is `5`"),
        (format!("{0}\n{0}", flat.join(",")), "solve --batch"),
        ("x3 x3".into(), "move 2 (`x3`): it is Yellow's turn"),
        ("connect4.example.org/game/7".into(), "the link holds no position"),
    ];
    for (text, cause) in faults {
        let error = read(&text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn an_episode_gives_its_moves_its_agents_and_a_forfeit() {
    let game = classic("4453");
    let step = |position: &Position, status: &str| {
        let board = rows(position, NUMBERS).concat().join(",");
        format!(
            r#"[{{"observation": {{"board": [{board}], "mark": 1}}, "status": "{status}"}}, {{}}]"#
        )
    };
    let mut steps: Vec<_> = game.positions().iter().map(|it| step(it, "ACTIVE")).collect();
    steps.push(step(game.position(), "INVALID"));
    let episode = |steps: &[String]| {
        let info = r#"{"TeamNames": ["Ada's None", "Bo"]}"#;
        read(&format!(r#"{{"info": {info}, "steps": [{}]}}"#, steps.join(",")))
    };
    let reading = episode(&steps).unwrap();
    assert_eq!(reading.game.moves(), game.moves());
    assert_eq!(reading.agents, Some(["Ada's None".into(), "Bo".into()]));
    assert_eq!(reading.declared, Some(Outcome::win(Seat::SECOND, Reason::Forfeit)));
    steps.remove(2);
    assert!(episode(&steps).unwrap_err().contains("no move leads to step 2"));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_print_reads_back(width in 4..=9_usize, height in 4..=8_usize, plies in 0..72_usize, seed: u64) {
        let rules = rules(width, height, Variant::Classic);
        let position = *random_game(rules, plies, seed).position();
        for text in prints(&position) {
            let read = notation::read(&text, &options(rules)).map(|game| game.position().fen());
            prop_assert_eq!(read, Ok(position.fen()), "{}", text);
        }
    }

    /// Whatever the order and the marks, a board is read as it was meant, or that is among the choices.
    #[test]
    fn no_board_is_mistaken_in_silence(plies in 2..42_usize, seed: u64, form in 0..4_usize) {
        let position = *random_game(rules(7, 6, Variant::Classic), plies, seed).position();
        let text = match form {
            0 => lines(&columns(&position, NUMBERS), "@", " "),
            1 => columns(&position, NUMBERS).concat().join(","),
            2 => lines(&rows(&position, ["-", "X", "0"]), "@", ""),
            _ => lines(&rows(&position, ["-1", "0", "1"]), "[@]", " "),
        };
        let told = match read(&text) {
            Ok(reading) => reading.game.position().fen() + &reading.notes.concat(),
            Err(error) => error,
        };
        prop_assert!(told.contains(&position.fen()), "{}: {}", text, told);
    }

    #[test]
    fn a_damaged_print_is_read_or_refused_in_printable_words(seed: u64, at: usize, with: char) {
        let position = *random_game(rules(7, 6, Variant::Classic), 20, seed).position();
        for text in prints(&position) {
            let mut letters: Vec<_> = text.chars().collect();
            let at = at % letters.len();
            letters[at] = with;
            let told = read(&String::from_iter(letters)).map_or_else(|error| error, |it| it.notes.concat());
            prop_assert!(!told.contains(char::is_control));
        }
    }
}
