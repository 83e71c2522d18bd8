use std::fmt::Write;
use std::time::{Duration, Instant};

use starboard_catalog::{AnyPosition, Clock, Record, clock_comment, elapsed_comment};
use starboard_game::internal::Rng;
use starboard_game::{History, Outcome, Reason, Seat, Stop};

use crate::client::Info;
use crate::{Fault, Forfeit, Player};

/// A finished game.
#[derive(Debug)]
pub struct Played {
    /// Its moves, its clocks and its result.
    pub record: Record,
    /// Who lost it off the board, and how. Only before the first move can that be several.
    pub forfeits: Vec<(Seat, Forfeit)>,
}

/// Whether a record has the time that each move took, which differs from run to run.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "as they say")]
pub enum MoveTimes {
    Recorded,
    LeftOut,
}

/// Has `players`, one for each seat in order, go on from `opening` to the end, unless `stop` is raised.
pub fn play_out(
    opening: &History<AnyPosition>,
    players: &mut [&mut Player],
    seed: u64,
    times: MoveTimes,
    stop: &Stop,
) -> Option<Played> {
    let controls =
        std::array::from_fn(|index| players.get(index).and_then(|player| player.control()));
    let mut game = opening.clone();
    let mut record = Record::of(opening);
    let mut clock = Clock::new(controls);
    record.set_time_controls(controls);

    // Every seat is tried, so that a bot which cannot start gains nothing by meeting another.
    let mut forfeits = Vec::new();
    for (seat, player) in Seat::all(4).zip(players.iter_mut()) {
        let started = player.new_game(Rng::derive(seed, seat.index() as u64), stop);
        forfeits.extend(started.err().map(|forfeit| (seat, forfeit)));
    }
    while let Some(seat) = game.status().to_move()
        && forfeits.is_empty()
        && !stop.is_requested()
    {
        let player = &mut players[seat.index()];
        let caught_up = player.catch_up(&game, stop);
        let began = Instant::now();
        clock.run(Some(seat), began);
        let reply = caught_up.and_then(|()| {
            let reply = player.reply(&game, &clock, stop)?;
            game.play(reply.m).map_err(|error| Fault::Illegal.because(error.to_string()))?;
            Ok(reply)
        });
        let ended = Instant::now();
        match reply {
            Ok(reply) => {
                let elapsed = (times == MoveTimes::Recorded).then(|| ended - began);
                let left = clock.end_move(seat, ended);
                record.push_with_comment(reply.m, comment(left, elapsed, reply.info));
            }
            Err(forfeit) => forfeits.push((seat, forfeit)),
        }
    }
    declare_forfeits(&mut record, game.position(), &forfeits, players.len());
    (!stop.is_requested()).then_some(Played { record, forfeits })
}

/// What a record says of a move, as in `[%emt 0:00:00.12] [%depth 9] [%score cp 35]`.
fn comment(left: Option<Duration>, elapsed: Option<Duration>, info: Info) -> Option<String> {
    let mut parts: Vec<String> = left.map(clock_comment).into_iter().collect();
    parts.extend(elapsed.map(elapsed_comment));
    parts.extend(info.depth.map(|depth| format!("[%depth {depth}]")));
    parts.extend(info.score.map(|score| format!("[%score {score}]")));
    (!parts.is_empty()).then(|| parts.join(" "))
}

fn declare_forfeits(
    record: &mut Record,
    position: &AnyPosition,
    forfeits: &[(Seat, Forfeit)],
    seats: usize,
) {
    let Some((first, forfeit)) = forfeits.first() else { return };
    let reason = if forfeit.fault == Fault::Time { Reason::Time } else { Reason::Forfeit };
    let is_blameless = |seat: &Seat| forfeits.iter().all(|(offender, _)| offender != seat);
    let mut heirs =
        std::iter::once(position.winner_if_resigned(*first)).chain(Seat::all(seats as u8));
    // PGN has no result for a game that everyone loses, so the tag alone tells that from a draw.
    record.declare(
        heirs.find(is_blameless).map_or(Outcome::draw(reason), |it| Outcome::win(it, reason)),
    );
    let mut tag = String::new();
    for (seat, Forfeit { fault, detail }) in forfeits {
        write!(tag, "{}{seat} {}", if tag.is_empty() { "" } else { ", " }, fault.name()).ok();
        record.comment(&format!("{} forfeits: {detail}", position.seat_name(*seat)));
    }
    record.set_tag("Forfeit", Some(&tag));
}
