//! Games on a server, as their players see them.

use starboard_app::tasks::{Output, Task};
use starboard_app::view::{Intent, Stage};
use starboard_app::{Command, Input, OnlineAction, Route, SocketEvent, StudyAction};
use starboard_catalog::GameKind;
use starboard_game::Game;
use starboard_protocol::Link;

use crate::network::{Network, SERVER};

/// Ada makes a game with these rows filled in, and gives the first link to send.
fn invite(network: &mut Network, rows: &[[&str; 2]]) -> Link {
    network.press(0, "Play a friend");
    network.fill(0, "Name", "Ada");
    for [label, value] in rows {
        network.fill(0, label, value);
    }
    network.press(0, "Get a link");
    invitation(network)
}

fn invitation(network: &Network) -> Link {
    network.online(0).invitations[0].text.parse().unwrap()
}

/// Ada and Bo at a game, with a third device to spare.
fn game(rows: &[[&str; 2]]) -> Network {
    let mut network = Network::of(3);
    let link = invite(&mut network, rows);
    network.open(1, &link.address());
    network.fill(1, "Name", "Bo");
    network.press(1, "Join the game");
    network
}

fn shared(network: &Network, who: usize, id: &str) -> Link {
    let view = network.devices[who].view();
    let Intent::Share(invitation) = &view.action(id).unwrap().intent else { panic!("{id}") };
    invitation.text.parse().unwrap()
}

fn saved_games(network: &mut Network, who: usize) -> Vec<String> {
    network.send(who, Command::Show(Route::Stats));
    let cards = network.devices[who].cards();
    network.send(who, Command::Back);
    cards.into_iter().map(|card| card.standing).collect()
}

#[test]
fn a_link_and_its_qr_code_take_two_taps_and_opening_it_claims_nothing() {
    let mut network = Network::of(2);
    network.press(0, "Play a friend");
    network.press(0, "Get a link");
    let lines = network.online(0).invitations[0].qr_code.clone().unwrap();
    assert!(lines[0].starts_with("11111110") && lines[0].ends_with("01111111"));
    let link = invitation(&network);
    assert!(link.to_string().starts_with(SERVER));

    network.open(1, &link.address());
    assert_eq!(network.online(1).headline, "You are invited to play");
    assert_eq!(network.online(0).invitations.len(), 1);
    network.press(1, "Join the game");
    assert_eq!(network.game(0).headline, "Your move");
    assert_eq!(network.game(1).headline, "Red to move");
}

#[test]
fn there_is_no_help_until_the_game_ends_and_then_it_is_in_each_library_once() {
    let mut network = game(&[]);
    network.play("1 2 1 2 1 2");
    let save = Command::Save { path: None, replace: false };
    for command in
        [Command::Hint, Command::Do(StudyAction::Review), Command::Do(StudyAction::Analyse), save]
    {
        assert!(network.attempt(0, command).unwrap().contains("off until this game ends"));
    }
    assert_eq!(network.devices[0].app.location().link, None);
    assert!(network.attempt(1, Command::Move("1".into())).unwrap().contains("Ada"));

    network.play("1");
    assert!(network.game(0).is_victory && !network.game(1).is_victory);
    network.open(1, &network.address(1));
    for who in [0, 1] {
        assert_eq!(saved_games(&mut network, who), ["Ada wins with four in a line"]);
    }
    network.press(1, "Review");
    assert!(network.address(1).starts_with("review"));
}

#[test]
fn a_rematch_swaps_sides_and_keeps_the_score_through_a_reload() {
    let mut network = game(&[]);
    network.play("1 2 1 2 1 2 1");
    let address = network.address(1);
    network.press(1, "Rematch");
    assert_eq!(network.game(0).prompt.unwrap(), "Yellow (Bo) offers a rematch.");
    network.press(0, "Accept");
    assert_eq!(network.address(1), address);
    network.open(1, &address);
    let game = network.game(1);
    let seats: Vec<_> =
        game.seats.into_iter().map(|seat| [seat.name.unwrap(), seat.score.unwrap()]).collect();
    assert_eq!(seats, [["Bo", "0"], ["Ada", "1"]]);
    assert!(game.awaits_person);
}

#[test]
fn offers_wait_for_an_answer() {
    let mut network = game(&[]);
    network.play("4 4 5");
    network.press(0, "Takeback");
    assert_eq!(network.game(0).remark().unwrap().text, "You have asked to take back.");
    network.press(1, "Accept");
    assert_eq!(network.game(1).moves.len(), 2);

    network.press(1, "Draw");
    network.press(0, "Decline");
    assert_eq!(network.notice(1), "There will be no draw.");
    network.press(0, "Good luck");
    assert_eq!(network.notice(1), "Red (Ada): Good luck!");
    network.play("3");
    network.press(0, "Draw");
    network.press(1, "Accept");
    assert!(network.game(0).headline.contains("by agreement"));
}

#[test]
fn an_aborted_game_is_not_stored() {
    let mut network = game(&[]);
    network.play("4");
    network.press(1, "Abort");
    assert_eq!(network.game(0).headline, "the game was called off");
    assert!(saved_games(&mut network, 0).is_empty());
}

#[test]
fn a_move_made_offline_is_shown_only_once_the_server_has_it() {
    let mut network = game(&[]);
    network.cut(Some(0));
    network.send(0, Command::Move("4".into()));
    network.wait(12);
    assert!(network.game(0).moves.is_empty() && network.game(1).seats[0].is_away);
    assert!(network.devices[0].view().trouble.unwrap().text.starts_with("Trying again"));

    network.cut(None);
    network.wait(4);
    assert_eq!(network.devices[0].view().trouble, None);
    assert_eq!([0, 1].map(|who| network.game(who).moves.len()), [1, 1]);
}

#[test]
fn a_game_whose_opponent_has_left_can_be_claimed() {
    let mut network = game(&[["Clock", "5 min + 3 s a move"]]);
    network.play("4 4 5");
    network.press(1, "Home");
    network.wait(25);
    assert!(network.game(0).remark().unwrap().text.ends_with("in 40 seconds."));
    assert_eq!(network.game(0).seats[1].clock.unwrap().as_secs(), 275);
    network.wait(35);
    network.press(0, "Claim the game");
    assert!(network.game(0).is_victory);

    network.press(1, "Back to your game with Ada");
    assert_eq!(saved_games(&mut network, 1).len(), 1);
    network.press(1, "Home");
    assert!(network.devices[1].view().action("return").is_none());
}

#[test]
fn a_secret_is_in_no_address_and_no_export() {
    let mut network = game(&[]);
    let own = shared(&network, 0, "device");
    let secret = own.secret.unwrap().to_string();
    let address = network.address(0);
    assert!(!address.contains(&secret));
    network.send(0, Command::Export { path: "all.sqlite".into(), replace: false });
    let holds_secret =
        |bytes: &[u8]| bytes.windows(secret.len()).any(|part| part == secret.as_bytes());
    assert!(holds_secret(&network.devices[0].app.library().image().unwrap()));
    assert!(!holds_secret(&network.devices[0].files[std::path::Path::new("all.sqlite")]));

    // The address makes a watcher of anyone else, and the seat's link works on another device.
    network.open(2, &address);
    for command in [
        Command::Move("4".into()),
        Command::Resign { confirmed: true },
        Command::Online(OnlineAction::Abort),
    ] {
        assert!(network.attempt(2, command).unwrap().contains("only watching"));
    }
    network.wait(2);
    assert_eq!(network.game(0).remote.unwrap().watchers, 1);
    network.send(2, Command::Paste(format!("Your seat:\nstarboard join '{own}'\n")));
    network.send(2, Command::Move("4".into()));
    assert_eq!(network.game(0).moves.len(), 1);
}

#[test]
fn a_device_runs_the_levels_that_fill_a_game_for_four() {
    let mut network = Network::of(2);
    let link = invite(&mut network, &[["Game", "Quoridor for four"]]);
    assert_eq!(network.online(0).invitations.len(), 3);
    network.send(1, Command::Join { link: Box::new(link), name: Some("Bo".into()) });
    network.fill(0, "Fill with", "Level 1");
    network.press(0, "Fill the empty seats");
    for _ in 0..2 {
        let who = usize::from(network.game(1).awaits_person);
        let square = network.game(who).hand.squares[0].clone();
        network.play(&square);
    }
    let game = network.game(1);
    assert_eq!(game.moves.len(), 4);
    assert_eq!(game.seats[3].name.as_deref(), Some("Level 1"));
}

#[test]
fn full_strength_can_fill_seats() {
    let mut network = Network::of(1);
    invite(&mut network, &[["Game", "Quoridor for four"]]);
    network.fill(0, "Fill with", "Full strength");
    network.press(0, "Fill the empty seats");
    assert_eq!(network.game(0).seats[1].name.as_deref(), Some("Full strength"));

    // Its search takes seconds, so the test answers for it.
    network.devices[0].send(Command::Move("e2".into()));
    network.deliver();
    let (id, task) = network.devices[0].take_latest_task();
    let Task::FullStrengthMove(turn) = task else { panic!("{task:?}") };
    let m = turn.game.position().parse_move("b5").unwrap();
    network.devices[0].update(Input::Done(id, Ok(Output::Move(m))));
    network.deliver();
    assert_eq!(network.game(0).moves[1].text, "b5");
}

#[test]
fn a_filled_seat_does_not_get_the_engine_of_the_last_game() {
    let mut network = Network::of(1);
    network.send(0, Command::QuickStart(GameKind::Connect4));
    network.play("4");
    assert_eq!(network.game(0).moves.len(), 2);
    network.press(0, "Home");

    invite(&mut network, &[["Game", "Quoridor for four"]]);
    network.fill(0, "Fill with", "Level 1");
    network.press(0, "Fill the empty seats");
    network.play("e2");
    assert_eq!(network.game(0).moves.len(), 4);
}

#[test]
fn the_lobby_pairs_equal_terms_and_lists_the_rest() {
    let mut network = Network::of(4);
    for who in 0..4 {
        network.press(who, "Lobby");
    }
    network.fill(0, "Name", "Ada");
    network.fill(0, "Game", "Quoridor");
    network.press(0, "Find an opponent");
    network.press(1, "Find an opponent");
    network.cut(Some(1));
    network.cut(None);
    network.wait(20);
    assert_eq!(network.online(1).headline, "Looking for an opponent");
    network.press(2, "Find an opponent");
    assert_eq!(network.game(1).title, "Connect Four");

    network.wait(2);
    let items = network.online(3).lists.remove(0).items;
    assert_eq!([&items[0].text, &items[0].detail], ["Ada", "Quoridor, 5+3"]);
    network.send(3, items[0].action.as_ref().unwrap().command().unwrap().clone());
    assert_eq!(network.game(0).stage, Stage::Running);
}

#[test]
fn a_static_copy_asks_for_a_server_and_its_links_go_through_it() {
    let mut network = Network::of(1);
    let page = "https://static.example/site/";
    network.devices[0].update(Input::Page { url: page.into(), is_server: false });
    network.press(0, "Play a friend");
    assert!(
        network.attempt(0, Command::Online(OnlineAction::Connect)).unwrap().contains("address")
    );
    network.fill(0, "Server", "wss://other.example");
    network.press(0, "Get a link");
    network.wait(4);
    assert!(network.notice(0).contains("other.example cannot be reached"));

    network.fill(0, "Server", "wss://games.example");
    network.press(0, "Get a link");
    assert!(network.online(0).invitations[0].text.starts_with(page));
    assert_eq!(invitation(&network).server.host(), "games.example");
}

#[test]
fn a_link_that_leads_nowhere_and_an_old_client_are_told_why() {
    let mut network = Network::of(1);
    let cut_short = Command::Paste(format!("{SERVER}#/play/0123456789ab/0123"));
    assert!(network.attempt(0, cut_short).unwrap().contains("cut short"));
    network.open(0, "play/0123456789ab");
    assert!(network.devices[0].view().trouble.unwrap().is_final);

    network.open(0, "lobby");
    let refusal = r#"{"type": "refused", "code": "version", "message": "reload \u001b[2J"}"#;
    network.devices[0].update(Input::Socket(SocketEvent::Message(refusal.into())));
    let trouble = network.devices[0].view().trouble.unwrap();
    assert!(trouble.is_outdated && !trouble.text.contains('\u{1b}'));
}

#[test]
fn a_stored_seat_of_version_1_still_leads_back_to_its_game() {
    let mut network = Network::of(1);
    let seat = r#"{"link": {"server": "https://games.example", "room": "0123456789ab",
        "secret": "000102030405060708090a0b0c0d0e0f"}, "number": 2, "secrets": [],
        "title": "Quoridor, no clock", "opponents": ["Bo"], "began": 1772452800000, "is_over": false}"#;
    network.devices[0].app.library().set("secret seat 0123456789ab/2", seat).unwrap();
    network.open(0, "friend");
    let item = network.online(0).lists.remove(0).items.remove(0);
    assert_eq!([item.text, item.detail], ["With Bo", "Quoridor, no clock"]);

    // The server has no such game, so the seat is forgotten.
    network.send(0, item.action.unwrap().command().unwrap().clone());
    network.open(0, "friend");
    assert!(network.online(0).lists.is_empty());
}
