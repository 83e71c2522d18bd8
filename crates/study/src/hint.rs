//! A hint in three steps: that there is something to find, where it is, and the move.

use starboard_catalog::{AnyMove, AnyPosition, Options, words};
use starboard_game::{Score, Stop};

use crate::grade::merits;
use crate::{Assessor, Game, coach, worth_in_words};

/// A hint is worth this many times the search of a position in a review.
const EFFORT: u64 = 8;

/// The steps of one hint, and how far they have been told.
#[derive(Clone, Debug)]
pub struct Hint {
    m: AnyMove,
    steps: [String; 3],
    told: usize,
}

impl Hint {
    /// For the seat to move, unless the game is over.
    pub fn find(
        game: &Game,
        assessor: &mut Assessor,
        options: &Options,
        stop: &Stop,
    ) -> Option<Hint> {
        let (position, (m, score)) = (game.position(), assessor.best(game, EFFORT, stop)?);
        let mut hint = Hint::of(position, m, options);
        let news = match score {
            Score::Win(1) => "you can win at once".into(),
            Score::Win(plies) => format!("there is a win {} to find", words::soon(position, plies)),
            Score::Loss(_) => "best play beats you from here, but you can make it last".into(),
            Score::Draw => "there is a way to hold the draw".into(),
            _ => format!("the best move keeps your chances at {}", worth_in_words(position, score)),
        };
        (hint.steps[0], hint.told) = (format!("Hint: {news}. Ask again for where."), 0);
        Some(hint)
    }

    /// For someone who knows already that there is something to find.
    pub(crate) fn of(position: &AnyPosition, m: AnyMove, options: &Options) -> Hint {
        let place =
            format!("Hint: {}. Ask again for the move.", coach::whereabouts(position, m, options));
        let why = merits(position, m, options)
            .map(|merits| format!(", which {merits}"))
            .unwrap_or_default();
        let last = format!("Hint: {}{why}.", coach::move_name(position, m, options));
        Hint { m, steps: [String::new(), place, last], told: 1 }
    }

    /// The next step, or the last again. With the last comes the move.
    pub fn tell(&mut self) -> (String, Option<AnyMove>) {
        let step = self.told.min(2);
        self.told = step + 1;
        (self.steps[step].clone(), (step == 2).then_some(self.m))
    }

    /// Makes the move itself the next step.
    pub fn skip_to_move(&mut self) {
        self.told = 2;
    }
}
