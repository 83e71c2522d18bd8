//! A bot's process: sends and reads lines by a deadline, and kills it when dropped.

mod launcher;
#[cfg(unix)]
mod polled;
mod reaper;
#[cfg(any(not(unix), test))]
mod threaded;
mod transcript;
pub(crate) mod usage;

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use starboard_files::LINE_LIMIT;
use starboard_game::Stop;

pub(crate) use self::launcher::Launcher;
#[cfg(unix)]
use self::polled::Pipes;
use self::reaper::Reaper;
#[cfg(not(unix))]
use self::threaded::Pipes;
pub(crate) use self::transcript::Transcript;
use self::usage::Usage;
use crate::confine::{Sandbox, Watch};
use crate::{Fault, Forfeit};

/// The most that a bot may print in answer to one request.
const FLOOD: usize = 16 << 20;
/// How often a waiting referee looks at the process itself, and at its stop flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The time that a bot, or a helper of its, has to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// What has come from a process, and what has become of its pipes.
#[derive(Default)]
struct PipeBuffers {
    output: Vec<u8>,
    errors: Vec<u8>,
    has_output_ended: bool,
    have_errors_ended: bool,
    is_input_broken: bool,
}

/// When an answer is due.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    began: Instant,
    allowed: Duration,
    stop: &'a Stop,
}

impl<'a> Deadline<'a> {
    pub(crate) fn after(allowed: Duration, stop: &'a Stop) -> Deadline<'a> {
        Deadline { began: Instant::now(), allowed, stop }
    }

    pub(crate) fn left(self) -> Duration {
        if self.stop.is_requested() {
            Duration::ZERO
        } else {
            self.allowed.saturating_sub(self.began.elapsed())
        }
    }

    pub(crate) fn missed(self, awaited: &str) -> Forfeit {
        Fault::Time.because(format!("it gave no {awaited} within {} ms", self.allowed.as_millis()))
    }
}

pub(crate) struct Process {
    child: Child,
    pipes: Pipes,
    buffers: PipeBuffers,
    /// How much of the output has been made into lines.
    taken: usize,
    /// The bytes of output since the last request.
    received: usize,
    memory_mib: Option<u64>,
    polled_at: Instant,
    watch: Option<Watch>,
    reaper: Reaper,
    pub(crate) transcript: Transcript,
}

impl Process {
    fn spawn(
        mut command: Command,
        memory_mib: Option<u64>,
        sandbox: Option<&Sandbox>,
    ) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, reaper) = Reaper::spawn(&mut command)?;
        let watch = sandbox.map(|sandbox| sandbox.watch(child.id()));
        let pipes = Pipes::of(&mut child)?;

        Ok(Process {
            child,
            pipes,
            buffers: PipeBuffers::default(),
            taken: 0,
            received: 0,
            memory_mib,
            polled_at: Instant::now(),
            watch,
            reaper,
            transcript: Transcript::default(),
        })
    }

    /// Sends lines, which never blocks.
    pub(crate) fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.transcript.note("> ", line));
        self.received = 0;
        self.pipes.send(format!("{lines}\n").as_bytes(), &mut self.buffers);
    }

    /// Discards any output that was not asked for, so that it is not taken for the next answer.
    pub(crate) fn skip_pending(&mut self) -> Result<(), Forfeit> {
        self.pump(Duration::ZERO);
        while self.buffered_line()?.is_some() {}
        Ok(())
    }

    /// Waits for the next line, and trims it. `awaited` names the expected reply in a forfeit.
    pub(crate) fn line(&mut self, deadline: Deadline, awaited: &str) -> Result<String, Forfeit> {
        loop {
            if let Some(line) = self.buffered_line()? {
                return Ok(line);
            }
            let is_poll_due = self.polled_at.elapsed() >= POLL_INTERVAL;
            if self.buffers.has_output_ended
                || (is_poll_due && self.has_ended() && !self.pump_after_exit())
            {
                return Err(self.ending(awaited));
            } else if is_poll_due {
                self.check_limits()?;
            }
            if self.buffers.is_input_broken && !self.pump(POLL_INTERVAL) && !self.has_ended() {
                return Err(Fault::Deaf.because("it closed its input"));
            } else if deadline.left().is_zero() && self.received > LINE_LIMIT {
                return Err(
                    Fault::Flood.because(format!("it printed more than 1 MiB, and no {awaited}"))
                );
            } else if deadline.left().is_zero()
                && self.pipes.is_unread()
                && self.transcript.has_heard()
            {
                return Err(Fault::Deaf.because("it stopped reading its input"));
            } else if deadline.left().is_zero() {
                return Err(deadline.missed(awaited));
            }
            self.pump(deadline.left().min(POLL_INTERVAL));
        }
    }

    /// Ends the input, and waits for the bot to end. It returns the lines that were not blank.
    pub(crate) fn read_until_exit(
        &mut self,
        deadline: Deadline,
        awaited: &str,
    ) -> Result<Vec<String>, Forfeit> {
        self.pipes.end_input();
        let mut lines = Vec::new();
        let mut ended: Option<Instant> = None;
        while !(self.buffers.has_output_ended && self.buffers.have_errors_ended && ended.is_some())
        {
            self.pump(if self.buffers.has_output_ended {
                Duration::from_micros(200)
            } else {
                POLL_INTERVAL
            });
            while let Some(line) = self.buffered_line()? {
                if !line.is_empty() {
                    lines.push(line);
                }
            }
            self.check_limits()?;
            ended = ended.or(self.has_ended().then(Instant::now));
            match ended {
                Some(ended) if ended.elapsed() > GRACE => break,
                None if deadline.left().is_zero() => {
                    return Err(deadline.missed(&format!("{awaited} and exit")));
                }
                _ => {}
            }
        }
        if self.child.try_wait().ok().flatten().is_some_and(|status| !status.success()) {
            return Err(self.ending(awaited));
        }
        self.watch = None;
        if self.reaper.kill_group() || !self.buffers.has_output_ended {
            Err(Fault::Children.because("it ended, and left other processes running"))
        } else {
            Ok(lines)
        }
    }

    /// Closes its input, once all that was sent has gone.
    pub(crate) fn end_input(&mut self) {
        self.pipes.end_input();
    }

    /// Sends `command` and closes the input. Returns whether the bot then exited by itself.
    pub(crate) fn ask_to_exit(&mut self, command: &str) -> bool {
        self.send(command);
        self.pipes.end_input();
        self.wait_briefly().is_some()
    }

    pub(crate) fn check_limits(&mut self) -> Result<(), Forfeit> {
        self.polled_at = Instant::now();
        if let Some(breach) = self.watch.as_ref().and_then(Watch::breach) {
            return Err(breach);
        }
        match self.memory_mib {
            Some(most) => Usage::of(self.child.id(), u64::MAX).check_memory(most),
            None => Ok(()),
        }
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let began = Instant::now();
        while !self.has_ended() && began.elapsed() < GRACE {
            self.pump(Duration::from_micros(500));
            self.taken = 0;
            self.buffers.output = Vec::new();
        }
        let status = self.child.try_wait().ok().flatten()?;
        self.pump_after_exit();
        Some(status)
    }

    fn ending(&mut self, awaited: &str) -> Forfeit {
        if let Some(breach) = self.watch.as_ref().and_then(Watch::breach) {
            return breach;
        }
        let status = self.wait_briefly();
        let how = status.map_or("closed its output".into(), |status| format!("ended ({status})"));
        let last_error = self.transcript.last_error();
        let last_words = last_error.map(|line| format!(", saying: {line}")).unwrap_or_default();
        Fault::Crash.because(format!("it {how} before its {awaited}{last_words}"))
    }

    /// Waits for more output, and says whether any came.
    fn pump(&mut self, wait: Duration) -> bool {
        self.buffers.output.drain(..std::mem::take(&mut self.taken));
        let before = self.buffers.output.len();
        self.pipes.pump(wait, &mut self.buffers);
        self.transcript.note_errors(&std::mem::take(&mut self.buffers.errors));
        self.received += self.buffers.output.len() - before;
        self.buffers.output.len() > before
    }

    /// Waits for what an ended process wrote last, and says whether any output came.
    fn pump_after_exit(&mut self) -> bool {
        let began = Instant::now();
        while !(self.buffers.has_output_ended && self.buffers.have_errors_ended) {
            let left = Pipes::LATENCY.saturating_sub(began.elapsed());
            if self.pump(left) {
                return true;
            } else if left.is_zero() {
                break;
            }
        }
        false
    }

    fn buffered_line(&mut self) -> Result<Option<String>, Forfeit> {
        let rest = &self.buffers.output[self.taken..];
        let last = (self.buffers.has_output_ended && !rest.is_empty()).then_some(rest.len());
        let end = memchr::memchr(b'\n', rest).or(last);
        if end.unwrap_or(rest.len()) > LINE_LIMIT {
            return Err(Fault::Flood.because("it printed a line of more than 1 MiB"));
        } else if self.received > FLOOD {
            return Err(Fault::Flood.because("it printed more than 16 MiB for one request"));
        }
        let Some(end) = end else { return Ok(None) };
        self.taken += rest.len().min(end + 1);
        self.transcript.note("< ", String::from_utf8_lossy(&rest[..end]).trim_end());
        let line = str::from_utf8(&rest[..end])
            .map_err(|_| Fault::Encoding.because("it printed bytes that are not UTF-8"))?;
        Ok(Some(line.trim_start_matches('\u{FEFF}').trim().into()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.watch = None;
        // Killing and waiting fail only if the process has gone already.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
