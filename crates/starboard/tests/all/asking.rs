use serde_json::json;

use crate::run;

#[test]
fn show_draws_a_board_that_reads_back() {
    let shown = run("show connect4 4453", "").out;
    let expected = "  1  2  3  4  5  6  7
| .  .  .  .  .  .  . |
| .  .  .  .  .  .  . |
| .  .  .  .  .  .  . |
| .  .  .  .  .  .  . |
| .  .  .  O  .  .  . |
| .  . (O) X  X  .  . |
+---------------------+
Red (X) to move.
";
    assert_eq!(shown, expected);
    assert_eq!(run("convert connect4 --file - --to fen", shown).out, "7/7/7/7/3y3/2yrr2 r 3\n");
}

#[test]
fn show_has_the_promised_keys() {
    let legal = ["0", "1", "2", "3"];
    assert_eq!(
        run("show connect4 0011 --ply 1 --size 4x4 --zero-based --json", "").json(),
        json!({"fen": "4/4/4/r3 y 1", "to_move": 2, "result": null, "plies": 1, "legal": legal})
    );
    let won = run("show connect4 1212121 --json", "").json();
    assert_eq!(won["result"], json!({"winner": 1, "reason": "line"}));
    assert_eq!((&won["to_move"], &won["legal"]), (&json!(null), &json!([])));
    assert_eq!(
        run("show connect4 4/4/4/r3_y --variant popout --json", "").json()["plies"],
        json!(null)
    );
}

#[test]
fn a_file_saved_as_utf16_reads_like_any_other() {
    let bytes: Vec<u8> =
        "\u{FEFF}1. D D \r\n\r\n2. E C".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run("convert connect4 --file - --to moves", bytes).out, "4453\n");
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert_eq!(run("perft connect4 7", "").out, "823536\n");
    assert_eq!(run("perft connect4 2 1111 --size 4x4 --divide", "").out, "2 3\n3 3\n4 3\n9\n");
}

#[test]
fn bad_input_is_status_1_and_a_wrong_call_2() {
    let failures = [
        ("show connect4 4444444", 1, "column 4 is full"),
        ("show connect4 44 --ply 3", 1, "past the end"),
        ("show connect4 --file missing.txt", 1, "cannot read missing.txt"),
        ("show connect4 --file -", 1, "standard input: it is empty"),
        ("show chess", 2, "is not a game"),
        ("show connect4 --size 10x6", 2, "4x4 to 9x8"),
        ("show connect4 --variant gravity", 2, "is not a variant"),
        ("show connect4 44 --file x", 2, "cannot be used with"),
        ("solve connect4 --threads 0", 2, "--threads"),
        ("play connect4 --p2 level:9", 2, "levels run from 1 to 8"),
    ];
    for (arguments, status, reason) in failures {
        let failed = run(arguments, "");
        assert_eq!((failed.status, failed.out.as_str()), (status, ""), "{arguments}");
        assert!(failed.err.contains(reason), "{arguments}: {}", failed.err);
    }
}

#[test]
fn analyze_reports_lines_as_they_deepen() {
    let analysis = run("analyze connect4 --variant popout --depth 4 --lines 2 --json", "");
    assert_eq!(analysis.out.lines().count(), 4);
    let last = analysis.json();
    assert_eq!((&last["depth"], &last["best"]), (&json!(4), &last["lines"][0]["moves"][0]));
    assert_eq!(last["lines"][1]["score"]["kind"], "estimate");
    assert_eq!(
        run("analyze connect4 4455 --json", "").json()["lines"][0]["score"],
        json!({"kind": "win", "plies": 3})
    );
    assert_eq!(run("analyze connect4 1212121 --json", "").json()["best"], json!(null));
}

#[test]
fn a_conversion_says_what_it_leaves_out() {
    let notes = |arguments| run(&format!("convert connect4 {arguments}"), "").err;
    assert_eq!(notes("4453 --to grid") + &notes("anvil4 --variant powerup --to fen"), "");
    assert!(notes("4453 --variant popout --to moves").contains("only with --variant popout"));
    assert!(
        notes("11 --size 5x5 --zero-based --to moves")
            .contains("only with --size 5x5 --zero-based")
    );
    assert!(notes("44 --max-plies 2 --to fen").contains("cannot show how this game ended"));
}

#[test]
fn a_converted_fen_reads_back_with_no_flag() {
    let popout = "6y/y5r/r5r/y5r/y1y2ry/r1yryrr_y_19";
    let written = run(&format!("convert connect4 {popout} --variant popout --to fen"), "");
    assert_eq!(written.err, "");
    let solved = run("solve connect4 --file - --json", &written.out).json();
    assert_eq!(json!([solved["outcome"], solved["plies"]]), json!(["loss", 10]));
    let shown = run("show connect4 --file - --json", &written.out).json();
    assert_eq!(shown["fen"], popout.replace('_', " "));
    assert!(
        run("show connect4 --file - --variant classic", &written.out).err.contains("of popout")
    );
    assert!(run(&format!("show connect4 {popout}"), "").err.contains("--variant popout"));

    let written = run("convert quoridor c2_a1h --size 5 --walls 7 --to fen", "").out;
    assert_eq!(written, "a1 / - / c2 c5 / 7 6 / 1 / 5 / walls 7\n");
    assert_eq!(run("convert quoridor --file - --to fen", &written).out, written);
    assert!(run("show quoridor --file - --walls 6", &written).err.contains("--walls says 6"));
}
