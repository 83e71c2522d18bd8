//! Internal to Starboard: the games, players, settings and events that are kept on disk.
//!
//! They are in one SQLite file. It decides no rule of play.

mod analyses;
mod connection;
mod contents;
mod database;
mod entry;
mod error;
mod export;
mod games;
mod import;
mod integrity;
mod journal;
mod matching;
mod memory;
mod settings;
mod stats;
mod training;

pub use contents::{Collection, Contents, examine};
pub use database::{Library, usual_folder};
pub use entry::{Entry, Progress, Shelf, Summary, new_record_tags};
pub use error::Error;
pub use games::Ticket;
pub use import::Imported;
pub use journal::Logged;
pub use stats::{Group, ImportedRecord, Stats, Tally};
pub use training::{Missed, Standing, Topic, today};
