//! Connect Four: the rules of three variants on boards from 4×4 to 9×8, their notations, an exact
//! solver, and an engine with eight levels.

mod bitboard;
mod error;
mod legality;
mod moves;
pub mod notation;
mod position;
mod rules;
mod setup;

pub use error::Error;
pub use moves::{Cell, Column, Move, Side, Special};
pub use position::Position;
pub use rules::{Rules, Size, Variant};
