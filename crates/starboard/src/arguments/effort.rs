use std::time::Duration;

use clap::Args;
use starboard_game::Limits;

use super::up_to;

/// What a search may spend.
#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Effort {
    /// Stop after this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Look no more than this many plies ahead (the classic solver ignores it)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after about this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(256))]
    threads: usize,
    /// The most memory for the table, in MiB [default: 256, or 1024 to solve Quoridor]
    #[arg(long, value_name = "MIB", value_parser = up_to(1 << 20))]
    pub(crate) hash: Option<usize>,
}

impl Effort {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.movetime = self.movetime.map(Duration::from_millis);
        (limits.depth, limits.nodes, limits.threads) = (self.depth, self.nodes, self.threads);
        limits
    }
}
