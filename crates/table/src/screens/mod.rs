//! A module for each screen, with the table's commands that belong to it.

mod commission;
mod easel;
mod files;
mod form;
mod game;
mod lists;
mod playing;
mod replay;

pub(crate) use easel::Easel;
pub(crate) use form::Form;
pub use lists::headed;
pub(crate) use playing::Playing;
pub(crate) use replay::Replaying;
use starboard_catalog::{AnyPosition, Options};
use starboard_game::{Game, History, Seat};

use crate::view::Played;

fn move_list(game: &History<AnyPosition>, options: &Options) -> Vec<Played> {
    let mut list: Vec<Played> = Vec::new();
    for (before, &m) in game.positions().iter().zip(game.moves()) {
        let seat = before.status().to_move().unwrap_or(Seat::FIRST);
        let round = list.last().map_or(1, |last| last.round + usize::from(seat < last.seat));
        list.push(Played { seat, round, text: before.write_move(m, options) });
    }
    list
}
