//! What a process and its descendants use, as Linux tells it.

use std::fs;

use crate::{Fault, Forfeit};

#[derive(Default)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only a sandbox counts these"))]
pub(crate) struct Usage {
    /// Whether the first process has yet to end.
    pub(crate) is_running: bool,
    pub(crate) processes: Vec<u32>,
    pub(crate) threads: u64,
    /// The most that each has had resident, summed. Limiting address space instead would stop Java
    /// and Go from starting at all.
    peak_kib: u64,
}

impl Usage {
    /// It stops counting once there are more than `most` processes.
    pub(crate) fn of(first: u32, most: u64) -> Usage {
        let mut usage = Usage { processes: vec![first], ..Usage::default() };
        let mut next = 0;
        while next < usage.processes.len() && usage.processes.len() as u64 <= most {
            let process = usage.processes[next];
            let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
            let field = |name| {
                let rest = status.lines().find_map(|line| line.strip_prefix(name))?;
                rest.split_whitespace().next()?.parse::<u64>().ok()
            };
            // A process that has ended has no memory to report.
            let peak = field("VmHWM:").or_else(|| field("VmRSS:"));
            usage.is_running |= next == 0 && peak.is_some();
            usage.peak_kib += peak.unwrap_or(0);
            usage.threads += field("Threads:").unwrap_or(0);
            usage.processes.extend(children(process));
            next += 1;
        }
        usage
    }

    pub(crate) fn check_memory(&self, most_mib: u64) -> Result<(), Forfeit> {
        if self.peak_kib > most_mib.saturating_mul(1024) {
            return Err(Fault::Memory.because(format!("it used more than {most_mib} MiB")));
        }
        Ok(())
    }
}

fn children(process: u32) -> Vec<u32> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}
