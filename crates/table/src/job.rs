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

    /// Takes the result out of `slot`, once the work there has ended.
    pub(crate) fn finished(slot: &mut Option<Job<T>>) -> Option<T> {
        let mut job =
            slot.take_if(|job| job.thread.as_ref().is_some_and(JoinHandle::is_finished))?;
        Some(job.thread.take()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    /// Stops the work, and waits for it, so that it leaves nothing half done.
    pub(crate) fn wind_up(mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
