//! A child's pipes on Unix, with no thread between them and the referee.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

use super::PipeBuffers;

pub(super) struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
    errors: ChildStderr,
    unsent: Vec<u8>,
    is_ending: bool,
    buffer: Box<[u8]>,
}

impl Pipes {
    /// How long what a process has written may take to arrive. Here it is in the pipe already.
    pub(super) const LATENCY: Duration = Duration::ZERO;

    pub(super) fn of(child: &mut Child) -> io::Result<Pipes> {
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.ok_or(ErrorKind::BrokenPipe)?;
        ioctl_fionbio(&input, true)?;
        let buffer = vec![0; 1 << 16].into();
        Ok(Pipes {
            input: Some(input),
            output,
            errors,
            unsent: Vec::new(),
            is_ending: false,
            buffer,
        })
    }

    pub(super) fn send(&mut self, bytes: &[u8], buffers: &mut PipeBuffers) {
        self.unsent.extend(bytes);
        self.flush(buffers);
    }

    pub(super) fn end_input(&mut self) {
        self.is_ending = true;
        if self.unsent.is_empty() {
            self.input = None;
        }
    }

    /// Whether something that was sent has not been read.
    pub(super) fn is_unread(&self) -> bool {
        !self.unsent.is_empty()
            || self
                .input
                .as_ref()
                .is_some_and(|input| ioctl_fionread(input).is_ok_and(|count| count > 0))
    }

    fn flush(&mut self, buffers: &mut PipeBuffers) {
        if self.unsent.is_empty() {
            return;
        }
        let Some(input) = &mut self.input else { return };
        match input.write(&self.unsent) {
            Ok(count) => _ = self.unsent.drain(..count),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(_) => {
                self.input = None;
                buffers.is_input_broken = true;
            }
        }
        if self.is_ending && self.unsent.is_empty() {
            self.input = None;
        }
    }

    /// Waits until a pipe is ready, and moves what it can.
    pub(super) fn pump(&mut self, wait: Duration, buffers: &mut PipeBuffers) {
        let input = if self.unsent.is_empty() { None } else { self.input.as_ref() };
        let wanted = [
            (!buffers.has_output_ended).then(|| (self.output.as_fd(), PollFlags::IN)),
            (!buffers.have_errors_ended).then(|| (self.errors.as_fd(), PollFlags::IN)),
            input.map(|input| (input.as_fd(), PollFlags::OUT)),
        ];
        let mut polled: Vec<_> = wanted
            .iter()
            .flatten()
            .map(|&(pipe, flags)| PollFd::from_borrowed_fd(pipe, flags))
            .collect();
        // An interrupted wait finds nothing ready, and the caller comes back.
        poll(&mut polled, Timespec::try_from(wait).ok().as_ref()).ok();
        let mut found = polled.iter().map(|pipe| !pipe.revents().is_empty());
        let [has_output, has_errors, has_room] =
            wanted.map(|pipe| pipe.is_some() && found.next() == Some(true));
        if has_output {
            buffers.has_output_ended =
                read(&mut self.output, &mut self.buffer, &mut buffers.output);
        }
        if has_errors {
            buffers.have_errors_ended =
                read(&mut self.errors, &mut self.buffer, &mut buffers.errors);
        }
        if has_room {
            self.flush(buffers);
        }
    }
}

/// Returns whether the pipe has ended.
fn read(pipe: &mut impl Read, buffer: &mut [u8], into: &mut Vec<u8>) -> bool {
    match pipe.read(buffer) {
        Ok(count) => {
            into.extend(&buffer[..count]);
            count == 0
        }
        Err(error) => error.kind() != ErrorKind::Interrupted,
    }
}
