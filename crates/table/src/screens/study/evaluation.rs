//! The engine's opinion of the position on an analysis board, as it deepens.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use starboard_catalog::{
    ANALYSIS_TIME, AnyEngine, AnyMove, AnyPosition, DEFAULT_HASH_MIB, GameKind,
};
use starboard_game::{Engine, History, Limits, Line, Report};

use crate::job::Job;

/// How long a position is thought about where that is watched, and not waited for.
const LIVE_TIME: Duration = Duration::from_secs(8);

pub(super) struct Evaluation {
    /// A job holds the lock, and lets go soon after it is stopped.
    engine: Arc<Mutex<AnyEngine>>,
    /// Each job has its own, so a stale one cannot be read.
    lines: Arc<Mutex<Vec<Line<AnyMove>>>>,
    job: Option<Job<()>>,
    /// The node that the lines are for.
    node: Option<usize>,
}

impl Evaluation {
    pub(super) fn new(kind: GameKind) -> Evaluation {
        let engine = Arc::new(Mutex::new(AnyEngine::new(kind, None, DEFAULT_HASH_MIB)));
        Evaluation { engine, lines: Arc::default(), job: None, node: None }
    }

    /// Turns to the position at `node`, unless it is there already.
    pub(super) fn follow(&mut self, node: usize, game: &History<AnyPosition>, is_live: bool) {
        Job::finished(&mut self.job);
        if self.node.replace(node) == Some(node) {
            return;
        }
        self.lines = Arc::default();
        let (engine, lines, game, mut limits) =
            (self.engine.clone(), self.lines.clone(), game.clone(), Limits::default());
        limits.movetime = Some(if is_live { LIVE_TIME } else { ANALYSIS_TIME });
        limits.lines =
            starboard_study::lines_to_show(game.position()).min(game.legal_moves().len());
        self.job = Some(Job::start(move |stop| {
            let mut show = |report: &Report<AnyMove>| {
                lines.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&report.lines)
            };
            let report = engine
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .go(&game, &limits, stop, &mut show);
            show(&report);
        }));
    }

    pub(super) fn rest(&mut self) {
        (self.job, self.node) = (None, None);
    }

    pub(super) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn lines(&self, node: usize) -> Vec<Line<AnyMove>> {
        let lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        if self.node == Some(node) { lines.clone() } else { Vec::new() }
    }
}
