use std::thread::{self, JoinHandle};

use starboard_game::Stop;

/// Work on another thread. Dropping it stops the work and discards the result, so a result that
/// has gone stale can never be used.
pub(crate) struct Job<T> {
    stop: Stop,
    thread: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(&Stop) -> T + Send + 'static) -> Job<T> {
        let stop = Stop::new();
        let flag = stop.clone();
        Job { stop, thread: Some(thread::spawn(move || work(&flag))) }
    }

    /// Waits for the work to end.
    pub(crate) fn finish(mut self) -> Option<T> {
        Some(self.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
