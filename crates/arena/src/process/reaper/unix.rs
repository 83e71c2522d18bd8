//! The reaper on Unix: a shell in the bot's process group.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group, setpgid};

/// A shell that leads the bot's process group and waits on a pipe from the referee. However that
/// pipe closes, it kills the group.
pub(crate) struct Reaper(Option<Child>);

impl Reaper {
    /// The shell's script. On Linux it first finds, by their environment, processes that left the
    /// group. It looks again after any find, since a process shows no environment during `exec`.
    const SCRIPT: &str = r#"trap '' HUP INT TERM PIPE
read -r _
for _ in 1 2 3 4 5; do
    files=$(grep -lsz "^STARBOARD_BOT=$1\$" /proc/[0-9]*/environ)
    [ -n "$files" ] || break
    for file in $files; do
        id=${file#/proc/}
        kill -KILL "${id%/*}" && echo left
    done
    sleep 0.05
done
kill -KILL 0"#;

    /// Starts `bot` in a process group of its own.
    pub(crate) fn spawn(bot: &mut Command) -> io::Result<(Child, Reaper)> {
        let mark = RandomState::new().hash_one(std::process::id()).to_string();
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", Reaper::SCRIPT, "starboard-warden", &mark])
            .env("PATH", "/usr/bin:/bin")
            .process_group(0);
        let shell =
            shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok();
        let leader = shell.as_ref().map(Pid::from_child);
        if leader.is_some() {
            // The parent makes the group too, as in job control. Under qemu, `spawn` can return
            // before the shell has made it, and the bot could not join. Otherwise this fails.
            setpgid(leader, leader).ok();
        }
        bot.env("STARBOARD_BOT", mark).process_group(Pid::as_raw(leader));
        let reaper = Reaper(shell);
        Ok((bot.spawn()?, reaper))
    }

    /// Kills whatever is still running, and says whether it found anything.
    pub(crate) fn kill_group(&mut self) -> bool {
        let Some(mut shell) = self.0.take() else { return false };
        shell.stdin = None;
        // Asking for no event waits for the pipe to close. The bot may have stopped the shell.
        let patience = Timespec { tv_sec: 5, tv_nsec: 0 };
        if let Some(pipe) = &shell.stdout {
            poll(&mut [PollFd::new(pipe, PollFlags::HUP)], Some(&patience)).ok();
        }
        kill_process_group(Pid::from_child(&shell), Signal::KILL).ok();
        shell.wait_with_output().is_ok_and(|told| !told.stdout.is_empty())
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        self.kill_group();
    }
}
