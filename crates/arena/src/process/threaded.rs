//! A child's pipes where they cannot be polled: each has a thread.

use std::io::{self, ErrorKind, Read, Write};
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::Traffic;

/// No bytes are the end of a pipe.
enum News {
    Output(Vec<u8>),
    Errors(Vec<u8>),
    BrokenInput,
}

pub(super) struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    unsent: Arc<AtomicUsize>,
    news: Receiver<News>,
}

impl Pipes {
    pub(super) fn of(child: &mut Child) -> io::Result<Pipes> {
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or(ErrorKind::BrokenPipe)?;
        let ((input, requests), (tell, news)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(16));
        let unsent = Arc::new(AtomicUsize::new(0));
        relay(stdout, tell.clone(), News::Output);
        relay(stderr, tell.clone(), News::Errors);
        let count = unsent.clone();
        thread::spawn(move || {
            let write = |bytes: Vec<u8>| {
                stdin.write_all(&bytes).map(|()| _ = count.fetch_sub(1, Ordering::Relaxed))
            };
            requests.into_iter().try_for_each(write).or_else(|_| tell.send(News::BrokenInput))
        });
        Ok(Pipes { input: Some(input), unsent, news })
    }

    pub(super) fn send(&mut self, bytes: &[u8], traffic: &mut Traffic) {
        self.unsent.fetch_add(1, Ordering::Relaxed);
        traffic.is_input_broken |=
            self.input.as_ref().is_none_or(|input| input.send(bytes.into()).is_err());
    }

    pub(super) fn end_input(&mut self) {
        self.input = None;
    }

    pub(super) fn is_unread(&self) -> bool {
        self.unsent.load(Ordering::Relaxed) > 0
    }

    pub(super) fn pump(&mut self, wait: Duration, traffic: &mut Traffic) {
        let (bytes, into, has_ended) = match self.news.recv_timeout(wait) {
            Ok(News::Output(bytes)) => (bytes, &mut traffic.output, &mut traffic.has_output_ended),
            Ok(News::Errors(bytes)) => (bytes, &mut traffic.errors, &mut traffic.have_errors_ended),
            Ok(News::BrokenInput) => return traffic.is_input_broken = true,
            Err(mpsc::RecvTimeoutError::Disconnected) => return thread::sleep(wait),
            Err(mpsc::RecvTimeoutError::Timeout) => return,
        };
        *has_ended = bytes.is_empty();
        into.extend(bytes);
    }
}

fn relay(mut pipe: impl Read + Send + 'static, tell: SyncSender<News>, wrap: fn(Vec<u8>) -> News) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let count = pipe.read(&mut buffer).unwrap_or(0);
            if tell.send(wrap(buffer[..count].into())).is_err() || count == 0 {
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
        let (mut pipes, mut traffic, bytes) =
            (Pipes::of(&mut child).unwrap(), Traffic::default(), vec![7; 4 << 20]);
        pipes.send(&bytes, &mut traffic);
        assert!(pipes.is_unread());
        pipes.end_input();
        while !traffic.has_output_ended {
            pipes.pump(Duration::from_secs(1), &mut traffic);
        }
        assert!(traffic.output == bytes && child.wait().unwrap().success());
    }
}
