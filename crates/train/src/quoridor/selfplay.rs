//! The engine's games against itself, with what it thought at each move.

use starboard_game::internal::Rng;
use starboard_game::{Engine, Game, History, Score, Stop};
use starboard_quoridor::internal::{Sight, byte_of, move_of, random_game};
use starboard_quoridor::{Move, Position, Rules};

use super::gate::Player;
use crate::records::{Record, take};

/// A value beyond this is a race that is as good as over.
pub(super) const DECIDED: i16 = 6000;
const LONGEST: usize = 120;
/// The percentage of moves that are left to chance, as most of those in a search are poor.
const STRAY_PERCENT: u8 = 6;

#[derive(Clone)]
pub(super) struct Played {
    pub(super) opening: Vec<Move>,
    pub(super) turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) played: Move,
    pub(super) best: Move,
    pub(super) value: i16,
}

pub(super) fn play(player: &Player, nodes: u64, seed: u64) -> Played {
    let mut rng = Rng::new(seed);
    let (plies, wall_percent) = (rng.below(11), [0, 15, 30, 50][rng.below(4)]);
    let mut game = random_game(Rules::STANDARD, plies, wall_percent, rng.next_u64());
    let mut played = Played { opening: game.moves().to_vec(), turns: Vec::new() };
    let (mut engine, limits) = (player.engine().with_hash(1), super::by_nodes(nodes));
    while game.moves().len() < LONGEST {
        let report = engine.go(&game, &limits, &Stop::new(), &mut |_| {});
        let (Some(best), Some(line)) = (report.best(), report.lines.first()) else { break };
        let value = match line.score {
            Score::Estimate(value) => value.clamp(-i32::from(DECIDED), DECIDED.into()) as i16,
            Score::Win(_) => DECIDED,
            Score::Loss(_) => -DECIDED,
            _ => 0,
        };
        let strays = rng.chance(STRAY_PERCENT);
        let m = strays.then(|| stray(&game, &mut rng)).flatten().unwrap_or(best);
        played.turns.push(Turn { played: m, best, value });
        if Sight::of(game.position()).is_none() || game.play(m).is_err() {
            break;
        }
    }
    played
}

/// A pawn move or a wall in the rival's way, or sometimes any move.
fn stray(game: &History<Position>, rng: &mut Rng) -> Option<Move> {
    let (mut moves, any) = (Vec::new(), rng.chance(25));
    Sight::of(game.position())?.for_each_candidate(|candidate| {
        moves.extend((any || !candidate.is_idle).then_some(candidate.m));
    });
    rng.pick(&moves).filter(|&m| { *game.position() }.play(m).is_ok())
}

impl Record for Played {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.opening.len() as u8, self.turns.len() as u8]);
        bytes.extend(self.opening.iter().map(|&m| byte_of(m)));
        for turn in &self.turns {
            bytes
                .extend([[turn.played, turn.best].map(byte_of), turn.value.to_le_bytes()].concat());
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Played> {
        let [opening, turns] = take(bytes)?;
        let opening =
            (0..opening).map(|_| Some(move_of(take::<1>(bytes)?[0]))).collect::<Option<_>>()?;
        let turn = |_| {
            let [played, best, low, high] = take(bytes)?;
            let value = i16::from_le_bytes([low, high]);
            Some(Turn { played: move_of(played), best: move_of(best), value })
        };
        Some(Played { opening, turns: (0..turns).map(turn).collect::<Option<_>>()? })
    }
}
