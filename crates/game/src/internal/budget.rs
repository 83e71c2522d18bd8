use std::time::{Duration, Instant};

use crate::{Limits, Stop};

/// What a clock keeps back for the time that a move takes to reach the referee.
const TRANSIT: Duration = Duration::from_millis(20);

/// The running form of [`Limits`], which a search polls.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    deadline: Option<Instant>,
    /// On a clock, the time after which a deeper search is not worth beginning.
    last_start: Option<Instant>,
    nodes: u64,
    stop: &'a Stop,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn start(limits: &Limits, stop: &'a Stop) -> Budget<'a> {
        let now = Instant::now();
        // Either game has about 20 more moves that need thought, at most.
        let clock = limits.time_left.map(|left| {
            let left = left.saturating_sub(TRANSIT);
            let usual = (left / 20).saturating_add(limits.increment / 4 * 3).min(left / 2);
            (usual / 2, usual.saturating_mul(2).min(left / 2))
        });
        let longest =
            [limits.movetime, clock.map(|(_, longest)| longest)].into_iter().flatten().min();
        Budget {
            deadline: longest.and_then(|time| now.checked_add(time)),
            last_start: clock.and_then(|(last_start, _)| now.checked_add(last_start)),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            stop,
        }
    }

    /// The same budget, ending after at most `nodes`.
    #[must_use]
    pub fn at_most(self, nodes: u64) -> Budget<'a> {
        Budget { nodes: self.nodes.min(nodes), ..self }
    }

    /// What is left once `nodes` have been spent.
    #[must_use]
    pub fn after(self, nodes: u64) -> Budget<'a> {
        Budget { nodes: self.nodes.saturating_sub(nodes), ..self }
    }

    /// `taken` of `parts` equal shares of the time and nodes that are left.
    #[must_use]
    pub fn share(self, taken: u32, parts: u32) -> Budget<'a> {
        let now = Instant::now();
        Budget {
            deadline: self
                .deadline
                .map(|end| now + end.saturating_duration_since(now) / parts * taken),
            nodes: self.nodes / u64::from(parts) * u64::from(taken),
            ..self
        }
    }

    /// Whether a clock makes it better to move now than to begin a deeper search.
    pub fn is_late(&self) -> bool {
        self.last_start.is_some_and(|last| Instant::now() >= last)
    }

    /// The nodes that a search will have visited by the end, at `per_second`.
    pub fn expected_nodes(&self, per_second: u64) -> u64 {
        let time = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        time.map_or(u64::MAX, |time| (time.as_secs_f64() * per_second as f64) as u64)
            .min(self.nodes)
    }

    /// Whether a search that has visited `nodes` positions must end.
    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes
            || self.stop.is_requested()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
