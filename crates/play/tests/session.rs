//! What a seat may and may not do. The app's scenarios cover undo, redo and pausing.

use std::time::Duration;

use starboard_catalog::{GameKind, Record};
use starboard_game::{Game, History, Outcome, Reason, Seat};
use starboard_play::{Action, Error, Event, Phase, Policy, Session};

const RED: Seat = Seat::FIRST;
const YELLOW: Seat = Seat::SECOND;

/// A running game in which each seat has a minute, and two seconds a move.
fn started(policy: Policy) -> Session {
    let mut record = Record::of(&History::new(GameKind::Connect4.start()));
    record.set_time_controls(["1+2".parse().ok(); 4]);
    let mut session = Session::new(record, policy);
    session.apply(RED, Action::Start, Duration::ZERO).unwrap();
    session
}

fn drop_in(column: &str) -> Action {
    Action::Move(GameKind::Connect4.start().parse_move(column).unwrap())
}

#[test]
fn only_the_seat_to_move_may_move_and_a_refusal_changes_nothing() {
    let mut session = started(Policy::CASUAL);
    let now = Duration::from_secs(5);
    assert_eq!(session.apply(YELLOW, drop_in("4"), now), Err(Error::NotYourTurn("Red".into())));
    assert_eq!(
        session.apply(Seat::from_number(3).unwrap(), Action::Resign, now),
        Err(Error::NoSuchSeat)
    );
    let events = session.apply(RED, drop_in("4"), now).unwrap();
    assert!(
        matches!(events[0], Event::Moved { seat: RED, left, .. } if left == Some(Duration::from_secs(57)))
    );
}

#[test]
fn a_seat_may_resign_out_of_turn() {
    let events = started(Policy::CASUAL).apply(YELLOW, Action::Resign, Duration::ZERO).unwrap();
    let reason = Reason::Resignation;
    assert_eq!(
        events,
        [Event::Lost { seat: YELLOW, reason }, Event::Ended(Outcome::win(RED, reason))]
    );
}

#[test]
fn a_move_after_the_flag_has_fallen_is_too_late_unless_a_referee_keeps_the_time() {
    let late = Duration::from_secs(60);
    let mut casual = started(Policy::CASUAL);
    casual.apply(RED, drop_in("4"), late).unwrap();
    assert_eq!(casual.status().outcome(), Some(Outcome::win(YELLOW, Reason::Time)));
    assert!(casual.game().moves().is_empty());

    let mut refereed = started(Policy::REFEREED);
    refereed.apply(RED, drop_in("4"), late).unwrap();
    assert_eq!(refereed.mover(), Ok(YELLOW));
}

#[test]
fn a_referee_allows_no_undo_hint_or_pause() {
    let mut session = started(Policy::REFEREED);
    session.apply(RED, drop_in("4"), Duration::ZERO).unwrap();
    for (seat, action) in [(RED, Action::Undo), (YELLOW, Action::Hint), (YELLOW, Action::Pause)] {
        assert_eq!(session.apply(seat, action, Duration::ZERO), Err(Error::NotAllowed));
    }
}

#[test]
fn a_game_that_every_seat_forfeits_has_no_winner() {
    let mut session = started(Policy::REFEREED);
    session.forfeit(&[RED, YELLOW], Reason::Forfeit, Duration::ZERO);
    assert_eq!(session.phase(), Phase::Over);
    assert_eq!(session.status().outcome(), Some(Outcome::draw(Reason::Forfeit)));
}
