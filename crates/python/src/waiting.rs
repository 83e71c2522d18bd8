//! Long work, with the interpreter free meanwhile and Ctrl-C obeyed.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use starboard_game::Stop;

const GLANCE: Duration = Duration::from_millis(30);

/// Only the calling thread can run signal handlers, so the work goes to another. If a handler
/// raises, the work is stopped, and that is the result.
pub(crate) fn patiently<T: Send>(py: Python, work: impl FnOnce(&Stop) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        let (stop, (running, ended)) = (&Stop::new(), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let _running = running;
                work(stop)
            });
            while ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
