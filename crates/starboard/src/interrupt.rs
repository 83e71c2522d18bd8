//! Ctrl-C, which ends a search early so that it can report what it has.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use starboard_game::Stop;

use crate::output::INTERRUPTED;

#[derive(Default)]
pub(crate) struct Interrupt {
    stop: Stop,
    searching: Arc<AtomicBool>,
    listening: Cell<bool>,
}

impl Interrupt {
    /// From now on Ctrl-C stops a running search. With none running, or a second time, it ends the
    /// program as usual. Listening takes a thread, which costs more than solving an endgame.
    pub(crate) fn listen(&self) {
        if self.listening.replace(true) {
            return;
        }
        let (stop, searching) = (self.stop.clone(), self.searching.clone());
        // Without a handler Ctrl-C still ends the program, only with no last report.
        let _ = ctrlc::set_handler(move || {
            if !searching.swap(false, Ordering::SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
            stop.request();
        });
    }

    pub(crate) fn during<T>(&self, search: impl FnOnce(&Stop) -> T) -> T {
        self.searching.store(true, Ordering::SeqCst);
        let result = search(&self.stop);
        self.searching.store(false, Ordering::SeqCst);
        result
    }

    pub(crate) fn has_happened(&self) -> bool {
        self.stop.is_requested()
    }
}
