//! Kills every process that a bot leaves behind, even if the referee itself is killed.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(super) use self::unix::Reaper;
#[cfg(windows)]
pub(super) use self::windows::Reaper;
