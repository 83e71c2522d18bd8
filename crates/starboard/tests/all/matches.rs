//! `match` and `check-engine`, with real processes that behave and that do not.

use serde_json::{Value, json};

use crate::hall::{Hall, assert_no_forfeits, standing, wait_until};
use crate::run_in;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it finds its bots in /proc")]
fn a_bot_that_misbehaves_loses_that_game_alone_and_leaves_nothing_behind() {
    for (sin, fault) in [
        ("exit 3", "crash"),
        ("setsid sleep 999 & sleep 999 & kill -9 $$", "crash"),
        ("sleep 999", "time"),
        ("sleep 2.5; echo bestmove 9", "time"),
        ("echo bestmove 9", "illegal-move"),
        ("echo bestmove", "illegal-move"),
        ("yes info string of some length that says nothing at all", "flood"),
        ("cat /dev/zero", "flood"),
        ("yes >&2", "time"),
        ("echo bestmove 4; sleep 999", "stopped-reading"),
        ("exec <&-; echo bestmove 4; sleep 999", "stopped-reading"),
        (r"printf 'info \377\n'", "invalid-utf8"),
        ("head -c 900000000 /dev/zero | tail", "memory"),
    ] {
        let hall = Hall::with_rogue(sin);
        let run = hall.run("match connect4 --engine ugi:sh_rogue.sh --engine level:2 --opening-plies 0 --movetime 1500 --memory 60 --out m --json");
        assert_eq!(standing(&run, "rogue")["forfeits"], json!({fault: 1}), "{sin}: {}", run.err);
        assert!(
            hall.read("m/games.pgn").contains(&format!("[Forfeit \"1 {fault}\"]"))
                && run.err.contains("rogue forfeits game 1.1: it ")
        );
        wait_until(|| hall.occupants() == 0);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it finds its bots in /proc")]
fn a_bot_that_never_starts_is_listed_and_loses() {
    let hall = Hall::new();
    hall.write("forks.sh", "sleep 999 >/dev/null 2>&1 & echo 4");
    let bots = "--engine level:1 --engine a=ugi:./absent --engine b=ugi:sleep_999 --engine once:sh_forks.sh";
    let run = hall
        .run(&format!("match connect4 {bots} --gauntlet --startup 300 --opening-plies 0 --json"));
    assert!(
        run.err.contains("a fails the greeting: there is no program")
            && run.err.contains("b fails the greeting: it gave no ugiok")
    );
    assert_eq!(
        ["a", "b", "forks"].map(|name| standing(&run, name)["forfeits"].clone()),
        [json!({"no-start": 2}), json!({"no-start": 2}), json!({"left-children": 2})]
    );
    assert_eq!(
        (run.json()["games"].clone(), standing(&run, "Level 1")["elo"].clone()),
        (6.into(), Value::Null)
    );
    wait_until(|| hall.occupants() == 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it finds its bots in /proc")]
fn no_bot_outlives_a_referee_that_is_killed() {
    let hall = Hall::with_rogue("setsid sleep 999 & touch asleep; sleep 999");
    let mut referee =
        hall.spawn("match connect4 --engine ugi:sh_rogue.sh --engine level:1 --movetime 100000");
    wait_until(|| hall.path("asleep").exists());
    referee.kill().and_then(|()| referee.wait()).unwrap();
    wait_until(|| hall.occupants() == 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "a roster's bots are confined")]
fn every_protocol_plays_from_a_roster_with_its_own_folder_options_and_time() {
    let hall = Hall::new();
    hall.write("ada/first.sh", r#"sed 's/.*"legal":\["\([^"]*\)".*/\1/'"#);
    let roster = r#"
        [[bot]]
        name = "=1+1 <b>"
        spec = "ugi:./engine engine quoridor"
        options = { Level = 3 }
        tc = "100+1"
        [[bot]]
        spec = "qtp:./engine engine quoridor --protocol qtp --level 3"
        [[bot]]
        spec = "once:sh first.sh"
        folder = "ada"
    "#;
    hall.write("bots.toml", roster);
    let run = hall.run("match quoridor --size 5 --engines bots.toml --movetime 20000 --concurrency 2 --out m --json");
    assert_eq!(
        (run.json()["games"].clone(), run.out.matches(r#""forfeits":{}"#).count()),
        (6.into(), 3),
        "{}",
        run.err
    );
    let log = hall.read("m/logs/1--1-1--b-.log");
    assert!(
        ["Level value 3", "Size value 5x5", "p1inc 1000"].iter().all(|part| log.contains(part))
            && !log.contains("Walls value")
    );
    assert!(
        hall.read("m/games.pgn").contains("[%clk 0:01:4")
            && hall.read("m/standings.csv").contains(",\"'=1+1 <b>\",")
    );
    assert!(!hall.read("m/report.html").contains("<b>"));
}

#[test]
#[cfg_attr(windows, ignore = "its bots are shell scripts")]
fn a_bot_that_cannot_be_told_the_rules_is_refused() {
    let run = Hall::with_rogue("true")
        .run("match connect4 --variant popout --engine ugi:sh_rogue.sh --engine level:1");
    assert!(run.status == 1 && run.err.contains("lists no option Variant"), "{}", run.err);

    let hall = Hall::new();
    hall.write("openings", "- / - / e2 e8 / 10 10 / 1");
    let run = hall.run("match quoridor --openings openings --engine qtp:./engine --engine level:1");
    assert!(run.status == 2 && run.err.contains("each opening must be moves"), "{}", run.err);
}

#[test]
fn the_engine_plays_as_a_child_under_each_protocol() {
    let ugi = "ugi:./engine_engine_quoridor_--level_2";
    let qtp = "qtp:./engine_engine_quoridor_--level_2_--protocol_qtp";
    let arguments = format!("match quoridor --size 5 --engine {ugi} --engine {qtp} --json");
    assert_no_forfeits(&Hall::new().run(&format!("{arguments} --movetime 20000")));
}

#[test]
fn a_folder_takes_one_match_at_a_time() {
    let hall = Hall::new();
    let arguments = "match connect4 --engine level:1 --engine level:2 --games 1000000 --out m";
    let mut first = hall.spawn(arguments);
    wait_until(|| hall.path("m/games.pgn").exists());
    let second = hall.run("match connect4 --engine level:1 --engine level:2 --out m --force");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(second.err.contains("another match is running"), "{}", second.err);
}

#[test]
fn openings_are_paired_and_varied_and_four_seats_rotate() {
    let hall = Hall::new();
    hall.run("match connect4 --engine level:2 --engine level:2 --games 60 --out two");
    let opening = |index| {
        hall.run(&format!("show connect4 --file two/games.pgn --index {index} --ply 4 --json"))
            .json()["fen"]
            .to_string()
    };
    let openings: Vec<_> = (1..=12).map(opening).collect();
    assert!(
        openings.chunks(2).all(|pair| pair[0] == pair[1])
            && std::collections::HashSet::<&String>::from_iter(&openings).len() == 6
    );

    hall.write("openings", "# ours\nc2\n");
    hall.run("match quoridor --players 4 --size 5 --openings openings --engine a=level:2 --engine b=level:2 --engine c=level:2 --engine d=level:2 --out four");
    let games = hall.read("four/games.pgn");
    assert!(
        games.matches("1. c2").count() == 4
            && ["a", "b", "c", "d"].iter().all(|bot| games.contains(&format!("[Seat3 \"{bot}\"]")))
    );
}

#[test]
fn a_test_ends_at_its_verdict() {
    for (bots, verdict) in [("level:4 --engine level:2", "H1"), ("level:2 --engine level:4", "H0")]
    {
        let summary = Hall::new()
            .run(&format!("match connect4 --engine {bots} --sprt -10,60 --seed 1 --json"))
            .json();
        assert!(
            summary["sprt"]["verdict"] == verdict && summary["games"].as_u64() < Some(200),
            "{summary}"
        );
    }
}

#[test]
fn check_engine_passes_the_engine() {
    for arguments in [
        "connect4 ugi:./engine_engine_connect4_--level_3",
        "quoridor ugi:./engine_engine_quoridor_--level_3",
    ] {
        let run = Hall::new().run(&format!("check-engine {arguments} --json"));
        let probes = arguments
            .split(' ')
            .next()
            .unwrap()
            .parse::<starboard_catalog::GameKind>()
            .unwrap()
            .probes();
        assert!(
            run.status == 0
                && probes
                    .iter()
                    .all(|probe| run.out.contains(&format!(r#"{}","result":"ok""#, probe.0))),
            "{}",
            run.out
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "its bots are shell scripts")]
fn check_engine_says_what_a_bot_gets_wrong() {
    let run = Hall::with_rogue("echo oops >&2; echo bestmove 0")
        .run("check-engine connect4 ugi:sh_rogue.sh");
    assert_eq!(run.status, 1);
    assert!(
        [
            "failed  A move from the start: it played `0`, but columns count from 1\n",
            "< bestmove 0",
            "skipped PopOut"
        ]
        .iter()
        .all(|part| run.out.contains(part)),
        "{}",
        run.out
    );
}

#[test]
#[cfg_attr(windows, ignore = "its bots are shell scripts")]
fn a_person_plays_a_bot_and_goes_on_with_it_later() {
    let hall = Hall::with_rogue("echo bestmove 7");
    assert!(
        run_in(hall.root(), "play connect4 --p2 Rex=ugi:sh_rogue.sh", "4\n")
            .out
            .contains("Yellow (Rex) drops in column 7.")
    );
    hall.write("rogue.sh", "exit 1");
    let resumed = run_in(hall.root(), "play --resume", "4\n").out;
    assert!(
        resumed.contains("Yellow (Rex) forfeits: it ended")
            && resumed.contains("Result: Red wins by forfeit."),
        "{resumed}"
    );
    assert!(
        hall.run("play connect4 --p2 ugi:./absent")
            .err
            .contains("cannot play: there is no program")
    );
}
