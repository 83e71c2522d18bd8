//! A match between any number of bots, in three steps: a [`Schedule`] of fixtures, the playing of
//! each at a [`Court`], and the folding of their results, in order, into [`Standings`].

mod consent;
mod court;
mod folder;
mod greeting;
mod openings;
mod openings_file;
mod ownership;
mod plan;
mod report;
mod resume;
mod run;
mod schedule;
mod sheet;
mod standings;

pub use court::{Court, Finished};
pub use folder::{Out, Start};
pub use openings_file::read_openings;
pub use plan::{Plan, Settings};
pub use resume::Match;
pub use run::Update;
pub use schedule::{Fixture, GameId, Schedule};
pub use standings::{Standing, Standings, Summary, Verdict};
