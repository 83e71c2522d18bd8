use serde_json::json;
use starboard_game::Seat;
use starboard_protocol::{Greeting, PlayerRole, RefusalCode, Reply, RoomId, Secret};

use super::world::*;

#[test]
fn opening_a_link_claims_nothing() {
    let mut world = World::new();
    let (invitation, [ada]) = world.seat(timed());
    let preview = world.open_link(&invitation, 1);
    assert_eq!(world[preview].seat, Some(Seat::SECOND));
    world.forbid(preview, plain("resign"));
    world.disconnect(preview);
    assert_eq!(world.names(ada), ["Ada", "-"]);
    world.forbid(ada, world.next_move(ada, "4"));

    let bo = world.open_link(&invitation, 1);
    world.send(bo, json!({"type": "sit", "name": " ada "}));
    assert_eq!(world.names(ada), ["Ada", "ada (2)"]);
    assert!(world.room(ada).is_playing());
}

#[test]
fn a_wrong_link_gives_no_way_in() {
    let mut world = World::new();
    let invitation = world.create(untimed());
    let other = world.create(untimed());
    for (room, secret) in [
        (RoomId([0; 6]), None),
        (invitation.room, Some(Secret([0; 16]))),
        (invitation.room, Some(other.secrets[0])),
    ] {
        let id = world.join(room, secret);
        assert_eq!(world.refusal(id), Some(RefusalCode::NotFound));
        world.forbid(id, json!({"type": "sit"}));
    }
}

#[test]
fn a_watcher_sees_everything_and_can_do_nothing() {
    let mut world = World::new();
    let (invitation, [ada, bo]) = world.seat(untimed());
    let watcher = world.join(invitation.room, None);
    world.play(&[ada], "4");
    world.send(bo, offer("draw"));
    for request in [
        json!({"type": "sit", "name": "Eve"}),
        json!({"type": "fill", "level": 1}),
        json!({"type": "greet", "greeting": "hello"}),
        world.next_move(watcher, "4"),
        offer("takeback"),
        accept("draw"),
        plain("decline"),
        plain("abort"),
        plain("resign"),
        plain("claim"),
    ] {
        world.forbid(watcher, request);
    }
    assert_eq!(world[watcher].seat, None);
    assert_eq!(world.room(watcher), world.room(ada));
}

#[test]
fn watchers_who_come_together_are_announced_once() {
    let mut world = World::new();
    let (invitation, [ada, _]) = world.seat(untimed());
    let watchers = [(); 5].map(|()| world.join(invitation.room, None));
    world.wait(SECOND);
    assert_eq!(world[ada].replies.len(), 1);
    assert_eq!(world[ada].presence.watchers, 5);
    world.disconnect(watchers[0]);
    world.wait(SECOND);
    assert_eq!(world[ada].presence.watchers, 4);
}

#[test]
fn a_seat_is_played_from_any_device_and_keeps_its_name() {
    let mut world = World::new();
    let (invitation, [ada, bo]) = world.seat(untimed());
    world.send(ada, json!({"type": "sit"}));
    world.send(bo, json!({"type": "sit", "name": "Bob"}));
    world.play(&[ada, bo], "4 4");

    let phone = world.open_link(&invitation, 0);
    world.send(phone, json!({"type": "sit", "name": "Someone"}));
    world.play(&[phone], "3");
    assert_eq!(world.moves(ada), "4 4 3");
    assert_eq!(world.names(bo), ["Ada", "Bob"]);
    world.disconnect(ada);
    assert_eq!(world[bo].presence.away, []);
    world.disconnect(phone);
    assert_eq!(world[bo].presence.away, [Seat::FIRST]);
}

#[test]
fn a_bot_that_takes_over_is_marked_for_good() {
    let mut world = World::new();
    let (_, [ada, bo]) = world.seat(untimed());
    world.play(&[ada], "4");
    world.send(bo, json!({"type": "sit", "name": "Deep", "is_bot": true}));
    world.send(bo, json!({"type": "sit", "name": "Bo"}));
    assert_eq!(world.names(ada), ["Ada", "Deep"]);
    assert_eq!(world.room(ada).player(Seat::SECOND).unwrap().role, PlayerRole::Bot);
}

#[test]
fn a_name_is_short_and_steers_no_terminal() {
    let mut world = World::new();
    let (_, [ada]) = world.seat(untimed());
    let sit = |name: &str| json!({"type": "sit", "name": name});
    assert_eq!(world.try_send(ada, sit(&"é".repeat(41))), Some(RefusalCode::Limit));
    for name in ["a\x1b[2J", "a\nb", "a\u{202E}b", "a\u{2028}b"] {
        world.forbid(ada, sit(name));
    }
    for name in [&"é".repeat(40), "<b>'); DROP TABLE rooms; --"] {
        world.send(ada, sit(name));
        assert_eq!(world.names(ada)[0], name);
    }
}

#[test]
fn a_device_runs_the_levels_that_it_fills_in() {
    let mut world = World::new();
    let fill = json!({"type": "fill", "level": 2});
    let (_, [alone]) = world.seat(untimed());
    world.forbid(alone, fill.clone());

    let (invitation, [ada, bo]) = world.seat(for_four());
    world.send(bo, fill.clone());
    world.forbid(ada, fill);
    world.play(&[ada, bo], "e2 b5");
    world.forbid(ada, world.next_move(ada, "e8"));
    let late = world.open_link(&invitation, 2);
    assert_eq!(world[late].seat, None);
    world.forbid(late, world.next_move(late, "e8"));
    world.play(&[bo], "e8 h5");

    // Levels agree to anything, and follow their device to its next seat.
    world.send(ada, offer("draw"));
    world.send(bo, accept("draw"));
    world.send(ada, offer("rematch"));
    world.send(bo, accept("rematch"));
    assert_eq!(world.names(ada), ["-", "Ada", "Bo", "-"]);
    world.play(&[bo, ada, bo, bo], "e2 b5 e8 h5");
}

#[test]
fn full_strength_fills_seats_and_outlasts_a_restart() {
    let mut world = World::on_disk();
    let (invitation, [ada]) = world.seat(for_four());
    for level in [json!(9), json!("best"), json!(null)] {
        let refusal = world.try_send(ada, json!({"type": "fill", "level": level}));
        assert_eq!(refusal, Some(RefusalCode::Malformed));
    }
    world.send(ada, json!({"type": "fill", "level": "full"}));
    world.play(&[ada], "e2 b5");

    world.crash_for(1000);
    let ada = world.open_link(&invitation, 0);
    let role = world.room(ada).player(Seat::SECOND).unwrap().role;
    assert_eq!(json!(role), json!({"level": {"level": "full", "device": 1}}));
    world.play(&[ada], "e8 h5");
}

#[test]
fn greetings_come_no_faster_than_one_in_two_seconds() {
    let mut world = World::new();
    let (_, [ada, bo]) = world.seat(untimed());
    let greet = json!({"type": "greet", "greeting": "good_luck"});
    world.send(ada, greet.clone());
    let greeted = Reply::Greeted { seat: Seat::FIRST, greeting: Greeting::GoodLuck };
    assert_eq!(world[bo].replies, [greeted]);
    world.wait(1999);
    world.forbid(ada, greet.clone());
    world.send(bo, greet.clone());
    world.wait(1);
    world.send(ada, greet);
    let chat = json!({"type": "greet", "greeting": "anything else"});
    assert_eq!(world.try_send(bo, chat), Some(RefusalCode::Malformed));
}
