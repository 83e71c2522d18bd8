//! `invite`, and `join` with a bot.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::{Value, json};
use starboard_game::{Level, Seat};
use starboard_protocol::{Link, OfferKind, PlayerRole, Replica, Request, RoomId, Secret, Strength};

use crate::online::{Served, Visitor, challenge_bot};
use crate::run;

fn is_over(replica: &Replica) -> bool {
    replica.room.ending.is_some()
}

#[test]
fn an_invitation_has_a_link_for_each_seat() {
    let served = Served::new("");
    let links = served.invite("quoridor --players 4 --size 7 --time 1:30+2");
    for (link, seat) in links.iter().zip(Seat::all(4).map(Some).chain([None])) {
        let replica = Visitor::new(link).until(|_| true);
        assert_eq!(replica.seat, seat);
        assert_eq!(replica.room.clocks, [90_000; 4]);
    }
    assert_eq!(links.len(), 5);

    let text = run(&format!("invite connect4 --server {}", served.url), "");
    let labels: Vec<_> = text.out.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(labels, ["Connect", "Red", "Yellow", "Watch"]);
    assert_eq!(text.out.contains("starboard join 'http"), text.err.contains("has no site"));
}

#[test]
fn two_bots_play_a_game_and_agree_on_it() {
    let served = Served::new("");
    let links = served.invite("connect4 --time 5+3");
    let first = served.spawn(&format!("join {} --as level:5 --json --seed 1", links[0]));
    let second = served.spawn(&format!("join {} --as level:1 --name Bo --json --seed 1", links[1]));
    let first = first.finish();
    let second = second.finish();
    assert_eq!([first.status, second.status], [0, 0], "{}{}", first.err, second.err);

    let game = first.json();
    let summary = ["result", "winner", "reason", "seat"].map(|key| game[key].clone());
    assert_eq!(Value::from(summary), json!(["1-0", 1, "line", 1]));
    assert_eq!(game["pgn"], second.json()["pgn"]);
    let pgn = game["pgn"].as_str().unwrap();
    assert!(pgn.contains("\"Level 5\"") && pgn.contains("\"Bo\""), "{pgn}");
    assert_eq!(run("show connect4 --file - --json", pgn).json()["result"]["winner"], 1);
    let secret = links[0].secret.unwrap().to_string();
    assert!(!first.out.contains(&secret) && !first.err.contains(&secret));

    let again = run(&format!("join {} --as ugi:no-such-program --json", links[0]), "");
    assert_eq!(again.json(), game);
}

#[test]
fn a_bot_plays_quoridor_for_four_with_the_levels_of_its_seat() {
    let served = Served::new("");
    let links = served.invite("quoridor --players 4 --size 5 --max-plies 40");
    let other = served.spawn(&format!("join {} --as level:1 --json", links[2]));
    let mut ada = Visitor::seated(&links[0], "Ada");
    ada.until(|replica| replica.room.players[2].is_some());
    ada.ask(&Request::Fill { level: Strength::Level(Level::new(1).unwrap()) });
    let heir = served.spawn(&format!("join {} --as level:2 --json", links[0])).finish().json();
    assert_eq!(heir["pgn"], other.finish().json()["pgn"]);
    assert!(ada.until(is_over).game.status().outcome().is_some());
}

#[test]
fn a_bot_declines_offers_and_outlasts_a_restart() {
    let mut served = Served::new("");
    let links = served.invite("connect4");
    let bot = served.spawn(&format!("join {} --as level:3 --json", links[1]));
    let mut ada = Visitor::seated(&links[0], "Ada");
    ada.play("4");
    for kind in [OfferKind::Draw, OfferKind::Takeback] {
        ada.until(Replica::is_ours_to_move);
        ada.ask(&Request::Offer { kind });
        let replica = ada.until(|replica| replica.room.offer.is_none());
        assert!(replica.room.is_playing() && replica.room.moves.len() == 2);
    }
    served.kill();
    served.start();
    ada.play("1");
    ada.until(|replica| replica.room.moves.len() == 4);
    ada.ask(&Request::Resign);
    let game = bot.finish().json();
    assert_eq!([&game["result"], &game["reason"]], ["0-1", "resignation"]);
}

#[test]
#[cfg_attr(windows, ignore = "its bots are shell scripts")]
fn a_bot_that_fails_gives_up_and_its_command_stays_at_home() {
    let served = Served::new("");
    let links = served.invite("connect4");
    let absent = run(&format!("join {} --as ugi:./no-such-program", links[0]), "");
    assert!(absent.status == 1 && absent.err.contains("cannot play"), "{}", absent.err);
    let mut ada = Visitor::seated(&links[1], "Ada");
    assert_eq!(ada.until(|_| true).room.players[0], None);

    // It plays one column until that is full.
    let bot = served.spawn(&format!("join {} --as once:sh_-c_'echo_1'_private --json", links[0]));
    for _ in 0..3 {
        ada.play("1");
    }
    let bot = bot.finish();
    assert!(bot.status == 1 && bot.err.contains("forfeits"), "{}", bot.err);
    assert_eq!([&bot.json()["result"], &bot.json()["reason"]], ["0-1", "resignation"]);
    let seated = ada.until(is_over).room.players[0].clone().unwrap();
    assert_eq!(seated.name.as_deref(), Some("sh"));
    assert_eq!(seated.role, PlayerRole::Bot);
}

#[test]
#[cfg_attr(not(unix), ignore = "it sends a signal")]
fn a_bot_in_the_lobby_plays_several_games_and_a_rematch() {
    let mut served = Served::new("");
    let accept = "--as level:1 --accept connect4 --size 5x4 --json";
    let mut bot = served.spawn(&format!("join {} {accept}", served.url));
    let mut first = Visitor::new(&challenge_bot(&served));
    let mut second = Visitor::new(&challenge_bot(&served));
    for _ in 0..2 {
        loop {
            let replica = first.until(|replica| replica.is_ours_to_move() || is_over(replica));
            if is_over(&replica) {
                break;
            }
            first.play(&replica.game.legal_moves()[0].to_string());
        }
        let round = first.until(is_over).room.round;
        first.ask(&Request::Offer { kind: OfferKind::Rematch });
        first.until(|replica| replica.room.round > round);
    }

    served.kill();
    served.start();
    let mut third = Visitor::new(&challenge_bot(&served));
    for visitor in [&mut first, &mut second, &mut third] {
        visitor.client.refresh(visitor.now());
        visitor.until(|replica| replica.room.is_playing() && replica.presence.away.is_empty());
    }
    bot.interrupt();
    let bot = bot.finish();
    assert_eq!(bot.status, 130, "{}", bot.err);
    for visitor in [&mut first, &mut second, &mut third] {
        assert!(visitor.until(is_over).room.ending.unwrap().is_aborted());
    }
    let results = bot.out.lines().map(|line| line.parse::<Value>().unwrap()["result"] == "*");
    assert_eq!(Vec::from_iter(results), [false, false, true, true, true]);
}

#[test]
fn a_bad_link_is_refused_and_its_secret_is_not_repeated() {
    let served = Served::new("");
    let links = served.invite("connect4");
    let seat = links[0].to_string();
    let secret = &seat[seat.len() - 32..seat.len() - 8];
    for (link, cause) in [
        (seat[..seat.len() - 2].to_string(), "cut short"),
        (served.url.clone(), "names no game"),
        (links[2].to_string(), "for watching"),
        (Link { room: RoomId([0; 6]), ..links[0].clone() }.to_string(), "game"),
        (Link { secret: Some(Secret([0; 16])), ..links[0].clone() }.to_string(), "seat"),
    ] {
        let refused = run(&format!("join {link} --as level:1"), "");
        assert!(refused.status == 1 && refused.err.contains(cause), "{}", refused.err);
        assert!(!refused.err.contains(secret));
    }
    for flags in ["--as level:1 --time 5", "--as level:1 --accept connect4", "--json"] {
        assert_eq!(run(&format!("join {seat} {flags}"), "").status, 2, "{flags}");
    }
}

#[test]
fn a_server_that_is_not_starboard_is_given_up_on() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            if stream.read(&mut [0; 4096]).is_ok() {
                stream.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n").ok();
            }
        }
    });
    let link = format!("{url}/#/play/{}/{}", "0".repeat(12), "0".repeat(32));
    std::thread::scope(|scope| {
        for call in [
            format!("invite connect4 --server {url}"),
            format!("join {link} --as level:1"),
            format!("join {url} --as level:1 --accept quoridor"),
        ] {
            scope.spawn(move || {
                let refused = run(&call, "");
                assert!(refused.status == 1 && refused.err.contains("404"), "{}", refused.err);
            });
        }
    });
}
