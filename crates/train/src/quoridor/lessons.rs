//! What a game teaches: at each turn the move that the search chose, and the chances that its
//! values from there on gave.

use starboard_game::Game;
use starboard_game::internal::Rng;
use starboard_quoridor::internal::{PER_LOGIT, Sight, VALUE, mirrored, mirrored_move};
use starboard_quoridor::{Move, Position};

use super::selfplay::{DECIDED, Played};
use crate::net::{Choice, Example, Lesson, Value};

/// How much of a position's target comes from the next position's, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// The value matters more than the order of the moves, and its errors are smaller.
const VALUE_WEIGHT: f32 = 8.0;
/// One idle wall in so many stands for the rest, which makes training far quicker.
const IDLE_WALLS: usize = 6;

pub(super) struct Moment {
    position: Position,
    best: Move,
    chances: f32,
    /// Whether the game was still open, so that the best move was not just any.
    is_open: bool,
}

pub(super) fn of(game: &Played) -> Vec<Moment> {
    let mut position = Position::default();
    let mut play = |m| {
        let before = position;
        position.play(m).ok().map(|()| before)
    };
    game.opening.iter().for_each(|&m| _ = play(m));
    let turns: Vec<_> = game.turns.iter().map_while(|it| Some((play(it.played)?, it))).collect();
    let (mut moments, mut later) = (Vec::new(), None);
    for &(position, turn) in turns.iter().rev() {
        let own = 1.0 / (1.0 + libm::expf(-f32::from(turn.value) / PER_LOGIT as f32));
        let chances = match later {
            Some(later) if turn.played == turn.best && turn.value.abs() < DECIDED => {
                own + HINDSIGHT * (1.0 - later - own)
            }
            _ => own,
        };
        later = Some(chances);
        if Sight::of(&position).is_some() {
            moments.push(Moment {
                position,
                best: turn.best,
                chances,
                is_open: turn.value > -1200,
            });
        }
    }
    moments
}

impl Lesson for Moment {
    fn teach(&self, rng: &mut Rng, example: &mut Example) {
        let (position, best) = match rng.chance(50) {
            true => (mirrored(&self.position), mirrored_move(&self.position, self.best)),
            false => (self.position, self.best),
        };
        let Some(sight) = Sight::of(&position) else { return };
        sight.features(&mut example.features);
        let (prior, target) = (sight.prior(), self.chances);
        example.value = Some(Value { output: VALUE, prior, target, weight: VALUE_WEIGHT });
        if !self.is_open {
            return;
        }
        let for_the_rest = libm::logf(IDLE_WALLS as f32);
        sight.for_each_candidate(|it| {
            if !it.is_idle || it.m == best || rng.below(IDLE_WALLS) == 0 {
                let prior = it.prior + if it.is_idle { for_the_rest } else { 0.0 };
                let share = f32::from(it.m == best);
                example.choices.push(Choice { outputs: it.outputs, prior, share, regret: 0.0 });
            }
        });
    }
}
