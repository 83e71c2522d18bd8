//! A module for each screen, with the table's commands that belong to it.

mod commission;
mod easel;
mod files;
mod form;
mod game;
mod keeping;
mod lists;
mod playing;
mod replay;
mod study;

use std::time::{Duration, Instant};

pub(crate) use easel::Easel;
pub(crate) use form::Form;
pub use lists::headed;
pub(crate) use playing::Playing;
pub(crate) use replay::Replaying;
use starboard_catalog::{AnyPosition, Options};
use starboard_game::{Game, History, Seat};
pub(crate) use study::{Analysing, Arranging, Practising};

use crate::view::Played;

/// How long a piece takes to get to its place.
const MOTION: Duration = Duration::from_millis(260);

/// How far a piece has got, from 0 to 1, while it is on its way.
fn motion(moved_at: Option<Instant>, now: Instant) -> Option<f32> {
    let share = now.saturating_duration_since(moved_at?).div_duration_f32(MOTION);
    (share < 1.0).then_some(share)
}

fn move_list(game: &History<AnyPosition>, options: &Options) -> Vec<Played> {
    let mut list: Vec<Played> = Vec::new();
    for (before, &m) in game.positions().iter().zip(game.moves()) {
        let seat = before.status().to_move().unwrap_or(Seat::FIRST);
        let round = list.last().map_or(1, |last| last.round + usize::from(seat < last.seat));
        list.push(Played { seat, round, text: before.write_move(m, options) });
    }
    list
}
