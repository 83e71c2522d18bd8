use starboard_catalog::AnyPosition;
use starboard_game::internal::Rng;
use starboard_game::{History, Limits, MoveError, Outcome, Status, Stop};

use crate::Player;

/// Has `players`, one for each seat in order, finish `game`.
pub fn play_out(
    game: &mut History<AnyPosition>,
    players: &mut [&mut Player],
    seed: u64,
) -> Result<Outcome, MoveError> {
    for (index, player) in (0..).zip(players.iter_mut()) {
        player.new_game(Rng::derive(seed, index));
    }
    loop {
        match game.status() {
            Status::Over(outcome) => return Ok(outcome),
            Status::ToMove(seat) => {
                let choice = players[seat.index()].choose(game, &Limits::default(), &Stop::new());
                game.play(choice.ok_or_else(|| MoveError::illegal("the player gave no move"))?)?;
            }
        }
    }
}
