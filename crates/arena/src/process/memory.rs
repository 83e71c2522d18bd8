//! A process's memory, as Linux tells it.

use std::fs;

/// The most that `process` and each of its descendants have had resident, summed. Limiting address
/// space instead would stop Java and Go from starting at all.
pub(super) fn peak_kib(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let field = |name| {
        status
            .lines()
            .find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
    };
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let descendants: u64 =
        children.split_whitespace().filter_map(|child| child.parse().ok()).map(peak_kib).sum();
    field("VmHWM:").or_else(|| field("VmRSS:")).unwrap_or(0) + descendants
}
