//! What a position is worth, exactly where that can be afforded.

use starboard_catalog::{AnyEngine, AnyMove, AnyPosition, AnySolver, GameKind};
use starboard_game::{
    Engine, Game as _, Limits, Score, Seat, Solution, SolveOptions, Status, Stop,
};

use crate::{Game, coach};

const HASH_MIB: usize = 128;
/// On a solved board, a win counts for less the further off it is, by up to this much.
const PATIENCE: f32 = 0.4;
const LONGEST_WIN: f32 = 42.0;

/// An engine and a solver for one kind of game, which learn from each position for the next.
pub struct Assessor {
    engine: AnyEngine,
    solver: AnySolver,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub(crate) status: Status,
    /// The best move and its score, unless the game is over.
    pub(crate) best: Option<(AnyMove, Score)>,
    /// By seat, from -1 for a sure loss to 1 for a sure win.
    pub(crate) chances: [f32; 4],
}

impl Outlook {
    /// The score of the move that `seat` has made to get here. Among four, only an end has one.
    pub(crate) fn score_for(&self, seat: Seat, seats: u8) -> Option<Score> {
        match self.status {
            Status::Over(outcome) => Some(match outcome.winner() {
                Some(winner) if winner == seat => Score::Win(1),
                Some(_) => Score::Loss(1),
                None => Score::Draw,
            }),
            Status::ToMove(next) => {
                Some(self.best?.1.before_move(next != seat)).filter(|_| seats == 2)
            }
        }
    }
}

/// The mover's chances, from -1 to 1.
pub(crate) fn chances(position: &AnyPosition, score: Score) -> f32 {
    let sure = |plies: u32| match coach::is_solvable(position) {
        true => 1.0 - PATIENCE * (plies as f32 / LONGEST_WIN).min(1.0),
        false => 1.0,
    };
    match score {
        Score::Win(plies) => sure(plies),
        Score::Loss(plies) => -sure(plies),
        Score::Estimate(value) => coach::chances(position, value),
        _ => 0.0,
    }
}

/// Chances as a percentage, which an estimate never takes to either end.
pub(crate) fn percent(chances: f32) -> u32 {
    (50.0 + 50.0 * chances).round().clamp(1.0, 99.0) as u32
}

impl Assessor {
    /// For positions of `kind` alone. It takes no memory until it is used.
    pub fn new(kind: GameKind) -> Assessor {
        Assessor {
            engine: AnyEngine::new(kind, None, HASH_MIB),
            solver: AnySolver::new(kind, Some(HASH_MIB), true),
        }
    }

    pub(crate) fn solve(
        &mut self,
        game: &Game,
        stop: &Stop,
        ask: impl FnOnce(&mut SolveOptions),
    ) -> Solution<AnyMove> {
        let mut options = SolveOptions::default();
        ask(&mut options);
        self.solver.solve(game, &options, stop, &mut |_| {})
    }

    /// With `effort` times the nodes that a review spends on a position.
    pub(crate) fn best(
        &mut self,
        game: &Game,
        effort: u64,
        stop: &Stop,
    ) -> Option<(AnyMove, Score)> {
        if coach::is_solvable(game.position()) {
            let solution = self.solve(game, stop, |_| {});
            return solution.best.zip(solution.bounds.score());
        }
        let mut limits = Limits::default();
        limits.nodes = Some(effort * coach::nodes(game.position()));
        let report = self.engine.go(game, &limits, stop, &mut |_| {});
        report.best().zip(report.lines.first().map(|line| line.score))
    }

    pub(crate) fn assess(&mut self, game: &Game, stop: &Stop) -> Outlook {
        let (status, position, best) = (game.status(), game.position(), self.best(game, 1, stop));
        let for_one = |seat: Seat, chances: f32| {
            std::array::from_fn(|index| if index == seat.index() { chances } else { -chances })
        };
        let chances = match (status, best) {
            (Status::Over(outcome), _) => {
                outcome.winner().map_or([0.0; 4], |seat| for_one(seat, 1.0))
            }
            (Status::ToMove(_), Some((_, Score::Estimate(_)))) if position.seats() > 2 => {
                coach::chances_of_four(position)
            }
            (Status::ToMove(seat), best) => {
                for_one(seat, best.map_or(0.0, |(_, score)| chances(position, score)))
            }
        };
        Outlook { status, best, chances }
    }

    /// The outlook once a legal move has been played.
    pub(crate) fn assess_after(&mut self, game: &Game, m: AnyMove, stop: &Stop) -> Outlook {
        let mut game = game.clone();
        game.replay(m).ok();
        self.assess(&game, stop)
    }
}
