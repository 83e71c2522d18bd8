//! A child's pipes where they cannot be polled: each has a thread.

use std::io::{ErrorKind, Read, Write};
use std::process::Child;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::PipeBuffers;

/// With this many events waiting, the threads stop reading, and so the bot stops writing.
const QUEUED_EVENTS: usize = 16;

/// What a pipe's thread reports. An empty vector means that the pipe has ended.
enum PipeEvent {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    BrokenInput,
}

impl PipeEvent {
    fn add_to(self, buffers: &mut PipeBuffers) {
        match self {
            PipeEvent::Output(bytes) if bytes.is_empty() => buffers.has_output_ended = true,
            PipeEvent::Output(bytes) => buffers.output.extend(bytes),
            PipeEvent::Errors(bytes) if bytes.is_empty() => buffers.have_errors_ended = true,
            PipeEvent::Errors(bytes) => buffers.errors.extend(bytes),
            PipeEvent::BrokenInput => buffers.is_input_broken = true,
        }
    }
}

pub(super) struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    unsent: Arc<AtomicUsize>,
    events: Receiver<PipeEvent>,
}

impl Pipes {
    /// How long what a process has written may take to arrive, since a thread has to pass it on.
    #[cfg(not(unix))]
    pub(super) const LATENCY: Duration = super::GRACE;

    pub(super) fn of(child: &mut Child) -> io::Result<Pipes> {
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or(ErrorKind::BrokenPipe)?;
        let (input, requests) = mpsc::channel::<Vec<u8>>();
        let (notify, events) = mpsc::sync_channel(QUEUED_EVENTS);
        let unsent = Arc::new(AtomicUsize::new(0));
        relay(stdout, notify.clone(), PipeEvent::Output);
        relay(stderr, notify.clone(), PipeEvent::Errors);
        let count = unsent.clone();
        thread::spawn(move || {
            let write = |bytes: Vec<u8>| {
                stdin.write_all(&bytes).map(|()| _ = count.fetch_sub(1, Ordering::Relaxed))
            };
            requests
                .into_iter()
                .try_for_each(write)
                .or_else(|_| notify.send(PipeEvent::BrokenInput))
        });
        Ok(Pipes { input: Some(input), unsent, events })
    }

    pub(super) fn send(&mut self, bytes: &[u8], buffers: &mut PipeBuffers) {
        self.unsent.fetch_add(1, Ordering::Relaxed);
        buffers.is_input_broken |=
            self.input.as_ref().is_none_or(|input| input.send(bytes.into()).is_err());
    }

    pub(super) fn end_input(&mut self) {
        self.input = None;
    }

    pub(super) fn is_unread(&self) -> bool {
        self.unsent.load(Ordering::Relaxed) > 0
    }

    /// Waits for an event, and takes those that are queued behind it too.
    pub(super) fn pump(&mut self, wait: Duration, buffers: &mut PipeBuffers) {
        match self.events.recv_timeout(wait) {
            Ok(event) => event.add_to(buffers),
            Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(wait),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
        }
        self.events.try_iter().take(QUEUED_EVENTS).for_each(|event| event.add_to(buffers));
    }
}

fn relay(
    mut pipe: impl Read + Send + 'static,
    notify: SyncSender<PipeEvent>,
    wrap: fn(Vec<u8>) -> PipeEvent,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let count = pipe.read(&mut buffer).unwrap_or(0);
            if notify.send(wrap(buffer[..count].into())).is_err() || count == 0 {
                break;
            }
        }
    });
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn more_than_a_pipe_holds_goes_there_and_back() {
        let mut child = Command::new("cat")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipes = Pipes::of(&mut child).unwrap();
        let mut buffers = PipeBuffers::default();
        let bytes = vec![7; 4 << 20];
        pipes.send(&bytes, &mut buffers);
        assert!(pipes.is_unread());
        pipes.end_input();
        while !buffers.has_output_ended {
            pipes.pump(Duration::from_secs(1), &mut buffers);
        }
        assert!(buffers.output == bytes && child.wait().unwrap().success());
    }
}
