//! The full-screen interface: keys and clicks become commands, and the view is painted.

mod app;
mod canvas;
mod frame;
mod game;
mod keys;
mod menus;
mod shelves;
mod study;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, EnableBracketedPaste, EnableMouseCapture};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use starboard_table::Table;

use self::app::App;
use crate::tty::FullScreen;

/// Shows `table` on the whole terminal until the person leaves. `seed` picks the scenes.
pub fn play(table: &mut Table, seed: u64, colour: bool) -> io::Result<()> {
    let _screen = FullScreen::enter()?;
    crossterm::execute!(io::stdout(), EnableMouseCapture)?;
    // An old console has none, and there pasted text comes as keys.
    crossterm::execute!(io::stdout(), EnableBracketedPaste).ok();
    let mut terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let mut app = App::new(table, seed, colour, Instant::now());
    while !app.has_quit {
        terminal.draw(|frame| app.paint(frame.buffer_mut(), Instant::now()))?;
        if event::poll(app.next_tick().unwrap_or(Duration::from_secs(3600)))? {
            app.handle(&event::read()?, Instant::now());
        }
    }
    Ok(())
}
