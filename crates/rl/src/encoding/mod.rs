//! Moves as numbers, and positions as planes. `docs/python-rl.md` gives both, and they never
//! change: another layout would be another [`Version`].

mod connect4;
mod quoridor;

use serde::{Deserialize, Serialize};
use starboard_catalog::{AnyMove, AnyPosition};
use starboard_game::{Game, Seat};

use crate::ActionSet;

/// A layout of the actions and the planes. Connect Four is the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Version {
    /// The board is never turned.
    #[default]
    V1 = 1,
    /// A Quoridor board is turned so that the viewer's goal is the last row.
    V2 = 2,
}

/// The reflection from left to right, as two permutations. Each is its own inverse.
#[derive(Debug)]
pub struct Mirror {
    /// Of the values of a flattened observation.
    pub observation: Vec<usize>,
    /// Of the actions.
    pub actions: Vec<usize>,
}

/// A game whose moves are numbered, and whose positions can be drawn as planes.
pub trait Encoded: Game + Copy {
    /// How many actions these rules have.
    fn actions(&self) -> usize;
    /// The mover's action for a move of these rules.
    fn action(&self, m: Self::Move, version: Version) -> usize;
    /// The move of the mover's action, legal or not.
    fn move_of(&self, action: usize, version: Version) -> Option<Self::Move>;
    /// The actions of the legal moves.
    fn legal_actions(&self, version: Version) -> ActionSet;
    /// Rows, columns and planes.
    fn shape(&self) -> [usize; 3];
    /// Overwrites `out` with what `seat` sees. No value is above 127.
    fn observe(&self, seat: Seat, version: Version, out: &mut [u8]);
    /// The reflection, if these rules are the same in a mirror.
    fn mirror(&self) -> Option<Mirror>;

    /// Plays a move that is known to be legal.
    #[inline(always)]
    fn play_legal(&mut self, m: Self::Move) {
        self.play(m).expect("a legal move can be played");
    }

    /// The length of a flattened observation.
    fn observation_len(&self) -> usize {
        self.shape().iter().product()
    }
}

/// One game's own position, for which the loops over a batch are compiled.
pub(crate) trait Concrete: Encoded {
    fn wrap(self) -> AnyPosition;
    fn unwrap(position: AnyPosition) -> Option<Self>;
}

/// Evaluates `$body` with `$own` bound to the game's own position inside `$any`.
macro_rules! with_position {
    ($any:expr, $own:ident => $body:expr) => {
        match $any {
            ::starboard_catalog::AnyPosition::Connect4($own) => $body,
            ::starboard_catalog::AnyPosition::Quoridor($own) => $body,
        }
    };
}

pub(crate) use with_position;

impl Encoded for AnyPosition {
    fn actions(&self) -> usize {
        with_position!(self, own => own.actions())
    }

    fn action(&self, m: AnyMove, version: Version) -> usize {
        match (self, m) {
            (AnyPosition::Connect4(own), AnyMove::Connect4(m)) => own.action(m, version),
            (AnyPosition::Quoridor(own), AnyMove::Quoridor(m)) => own.action(m, version),
            _ => unreachable!("a position gives only its own game's moves"),
        }
    }

    #[inline(always)]
    fn move_of(&self, action: usize, version: Version) -> Option<AnyMove> {
        match self {
            AnyPosition::Connect4(own) => own.move_of(action, version).map(AnyMove::Connect4),
            AnyPosition::Quoridor(own) => own.move_of(action, version).map(AnyMove::Quoridor),
        }
    }

    #[inline(always)]
    fn legal_actions(&self, version: Version) -> ActionSet {
        with_position!(self, own => own.legal_actions(version))
    }

    fn shape(&self) -> [usize; 3] {
        with_position!(self, own => own.shape())
    }

    fn observe(&self, seat: Seat, version: Version, out: &mut [u8]) {
        with_position!(self, own => own.observe(seat, version, out));
    }

    fn mirror(&self) -> Option<Mirror> {
        with_position!(self, own => own.mirror())
    }
}

/// The permutation of an observation of `shape` that takes each value from the column which
/// `source` gives for its column and its plane.
fn column_permutation(shape: [usize; 3], source: impl Fn(usize, usize) -> usize) -> Vec<usize> {
    let [rows, columns, planes] = shape;
    let mut permutation = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            for plane in 0..planes {
                permutation.push((row * columns + source(column, plane)) * planes + plane);
            }
        }
    }
    permutation
}
