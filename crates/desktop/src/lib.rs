//! Internal to Starboard: the window. It holds no rule and no game state, and drives the table.

mod app;
mod board;
mod dialogs;
mod fields;
mod files;
mod launch;
mod look;
mod screens;
mod shapes;
#[cfg(test)]
mod tests;
mod widgets;

pub use launch::{NoWindow, check_display, play, show};
