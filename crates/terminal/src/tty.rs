//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, Write};
use std::sync::Once;

use crossterm::event::{DisableBracketedPaste, DisableMouseCapture};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, terminal};

/// The terminal's columns and lines, if it has said.
pub fn size() -> Option<(usize, usize)> {
    let (columns, rows) =
        terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0)?;
    Some((columns.into(), rows.into()))
}

/// The alternate screen in raw mode, for as long as this lives.
pub(crate) struct FullScreen(());

impl FullScreen {
    pub(crate) fn enter() -> io::Result<FullScreen> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // A panic's message would vanish with the alternate screen.
            let usual = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                usual(panic);
            }));
            #[cfg(unix)]
            restore_on_signals();
        });
        terminal::enable_raw_mode()?;
        let screen = FullScreen(());
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Restores the terminal when a signal ends the program. With no handler, signals still end it.
#[cfg(unix)]
fn restore_on_signals() {
    use signal_hook::consts::TERM_SIGNALS;
    use signal_hook::consts::signal::SIGHUP;

    let Ok(mut signals) = signal_hook::iterator::Signals::new(TERM_SIGNALS.iter().chain(&[SIGHUP]))
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Holding the lock keeps another frame from being painted afterwards.
            let _output = io::stdout().lock();
            restore();
            std::process::exit(128 + signal);
        }
    });
}

/// Gives the terminal back, if it was taken.
fn restore() {
    // If the terminal has gone, there is nothing left to restore.
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        leave_screen(&mut io::stdout());
        let _ = terminal::disable_raw_mode();
    }
}

/// Undoes each mode, whether or not the others can be undone. On Windows it is an error to release
/// a mouse that was never captured, and an old console has no bracketed paste.
fn leave_screen(output: &mut impl Write) {
    let _ = execute!(output, DisableMouseCapture);
    let _ = execute!(output, DisableBracketedPaste);
    let _ = execute!(output, LeaveAlternateScreen);
    let _ = execute!(output, cursor::Show);
}

// On Windows some of the steps are calls to the console, which write nothing.
#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Fails each write that has `refused` in it.
    struct Choosy {
        refused: &'static str,
        written: String,
    }

    impl Write for Choosy {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let text = str::from_utf8(bytes).unwrap();
            if text.contains(self.refused) {
                return Err(io::ErrorKind::Unsupported.into());
            }
            self.written += text;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_step_of_restoring_that_fails_stops_no_other() {
        let steps = ["?1000l", "?2004l", "?1049l", "?25h"];
        for refused in steps {
            let mut output = Choosy { refused, written: String::new() };
            leave_screen(&mut output);
            for step in steps {
                assert_eq!(output.written.contains(step), step != refused, "{step}, {refused}");
            }
        }
    }
}
