use std::time::Instant;

use starboard_catalog::{AnyPosition, Clock, Record};
use starboard_game::internal::Rng;
use starboard_game::{History, Outcome, Reason, Seat, Stop};

use crate::{Fault, Forfeit, Player};

/// A finished game.
#[derive(Debug)]
pub struct Played {
    /// Its moves, its clocks and its result.
    pub record: Record,
    /// Who lost it off the board, and how.
    pub forfeit: Option<(Seat, Forfeit)>,
}

/// Has `players`, one for each seat in order, go on from `opening` to the end, unless `stop` is raised.
pub fn play_out(
    opening: &History<AnyPosition>,
    players: &mut [&mut Player],
    seed: u64,
    stop: &Stop,
) -> Option<Played> {
    let controls =
        std::array::from_fn(|index| players.get(index).and_then(|player| player.control()));
    let (mut game, mut record, mut clock) =
        (opening.clone(), Record::of(opening), Clock::new(controls));
    record.set_time_controls(controls);
    let mut play = || {
        for (seat, player) in Seat::all(4).zip(players.iter_mut()) {
            player
                .new_game(Rng::derive(seed, seat.index() as u64), stop)
                .map_err(|forfeit| (seat, forfeit))?;
        }
        while let Some(seat) = game.status().to_move().filter(|_| !stop.is_requested()) {
            clock.run(Some(seat), Instant::now());
            let m = players[seat.index()]
                .choose(&game, &clock, stop)
                .map_err(|forfeit| (seat, forfeit))?;
            let left = clock.end_move(seat, Instant::now());
            game.play(m).map_err(|error| (seat, Fault::Illegal.because(error.to_string())))?;
            record.push(m, left);
        }
        Ok(())
    };
    let forfeit: Option<(Seat, Forfeit)> = play().err();
    if let Some((seat, Forfeit { fault, detail })) = &forfeit {
        let reason = if *fault == Fault::Time { Reason::Time } else { Reason::Forfeit };
        record.declare(Outcome::win(game.position().winner_if_resigned(*seat), reason));
        record.set_tag("Forfeit", Some(&format!("{seat} {}", fault.name())));
        record.comment(&format!("{} forfeits: {detail}", game.start().seat_name(*seat)));
    }
    (!stop.is_requested()).then_some(Played { record, forfeit })
}
