//! A match between any number of bots, in three steps: a [`Schedule`] of fixtures, the playing of
//! each at a [`Court`], and the folding of their results, in order, into [`Standings`].

mod court;
mod folder;
mod openings;
mod openings_file;
mod plan;
mod report;
mod run;
mod schedule;
mod standings;

pub use court::{Court, Finished};
pub use folder::{Out, Start};
pub use openings_file::read_openings;
pub use plan::{Plan, Settings};
pub use run::{Match, Update};
pub use schedule::{Fixture, Schedule};
pub use standings::{Standing, Standings, Summary, Verdict};
