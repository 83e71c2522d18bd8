//! Any lines, to our engine under each protocol: it answers, and carries on to the end.
#![no_main]

use std::time::Duration;

use starboard_arena::{Bot, serve_qtp, serve_ugi};
use starboard_catalog::{GameKind, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let bot = |game| Bot {
        game,
        options: Options::default(),
        level: None,
        movetime: Duration::ZERO,
        threads: 1,
        hash_mib: 1,
        seed: 0,
    };
    // `stop` after each line keeps every search short.
    let script = || text.lines().filter(|line| !line.to_ascii_lowercase().contains("quit"));
    for game in GameKind::ALL {
        let lines = script().flat_map(|line| [line, "stop"]).chain(["isready"]);
        let mut output = Vec::new();
        serve_ugi(bot(game), lines.map(|line| Ok(line.into())), &mut output).unwrap();
        assert!(String::from_utf8(output).unwrap().contains("readyok\n"));
    }
    let mut output = Vec::new();
    let lines = script().chain(["name"]).map(|line| Ok(line.into()));
    serve_qtp(bot(GameKind::Quoridor), lines, &mut output).unwrap();
    assert!(output.ends_with(b"= Starboard\n\n"));
});
