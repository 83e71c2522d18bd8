use std::time::Instant;

use crate::{Limits, Stop};

/// The running form of [`Limits`], which a search polls.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    deadline: Option<Instant>,
    nodes: u64,
    stop: &'a Stop,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn start(limits: &Limits, stop: &'a Stop) -> Budget<'a> {
        Budget {
            deadline: limits.movetime.and_then(|time| Instant::now().checked_add(time)),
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
            stop: self.stop,
        }
    }

    /// Whether a search that has visited `nodes` positions must end.
    pub fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.nodes
            || self.stop.is_requested()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }
}
