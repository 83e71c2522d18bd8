//! The reaper on Windows: a job object, which every descendant of the bot belongs to.
#![allow(unsafe_code, reason = "the standard library has no job objects")]

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};
use windows_sys::core::BOOL;

use crate::process::GRACE;

// The standard library keeps no handle to a child's first thread, so the whole process is resumed.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The only handle to a job. However the referee ends, Windows closes it and kills the job.
pub(crate) struct Reaper(OwnedHandle);

impl Reaper {
    /// Starts `bot` in a job of its own.
    pub(crate) fn spawn(bot: &mut Command) -> io::Result<(Child, Reaper)> {
        let reaper = Reaper::new()?;
        // It starts suspended, so that it has no child before it is in the job. Its own process
        // group keeps it from the Ctrl-C that is meant for the referee.
        let mut child = bot.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(cause) = reaper.adopt(&child) {
            child.kill().ok();
            return Err(cause);
        }
        Ok((child, reaper))
    }

    /// Kills whatever has outlasted the bot, and says whether it found anything.
    pub(crate) fn kill_group(&mut self) -> bool {
        // The job's count may lag behind a process's end, and a console's host ends after its client.
        let has_survivors = !self.wait_until_empty();
        self.terminate();
        has_survivors
    }

    fn new() -> io::Result<Reaper> {
        // SAFETY: Both arguments may be null, and the result is null or a new handle.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag keeps a bot that crashes from waiting behind a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: The handle is open, and the structure is the one for this class, with its size.
        checked(unsafe {
            SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Reaper(job))
    }

    /// Puts a suspended process in the job, and lets it run.
    fn adopt(&self, child: &Child) -> io::Result<()> {
        let process = child.as_raw_handle();
        // SAFETY: Both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })?;
        // SAFETY: The handle is open.
        match unsafe { NtResumeProcess(process) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it could not be resumed ({status:#X})"))),
        }
    }

    /// Kills the job, and waits for it, since a folder cannot be removed while a process is in it.
    fn terminate(&self) {
        // SAFETY: The handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        self.wait_until_empty();
    }

    /// Waits briefly for every process to end, and says whether they have.
    fn wait_until_empty(&self) -> bool {
        let began = Instant::now();
        while self.processes().is_ok_and(|count| count > 0) {
            if began.elapsed() > GRACE {
                return false;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        true
    }

    fn processes(&self) -> io::Result<u32> {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: The handle is open, and the structure is the one for this class, with its size.
        checked(unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut accounts).cast(),
                size_of_val(&accounts) as u32,
                ptr::null_mut(),
            )
        })?;
        Ok(accounts.ActiveProcesses)
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        self.terminate();
    }
}

fn checked(has_succeeded: BOOL) -> io::Result<()> {
    if has_succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
