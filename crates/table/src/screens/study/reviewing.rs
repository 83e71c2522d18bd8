//! A review in the making, and the puzzles that come out of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use starboard_catalog::{AnyMove, Record};
use starboard_game::History;
use starboard_library::Topic;
use starboard_study::{Assessor, Error, Grade, Puzzle, Review};

use crate::job::Job;
use crate::keeper::Keeper;
use crate::view::{Graph, Tone};

pub(super) struct Reviewing {
    job: Option<Job<Result<Review, Error>>>,
    done: Arc<AtomicUsize>,
    /// The game that it is of.
    pub(super) moves: Vec<AnyMove>,
    pub(super) review: Option<Arc<Review>>,
    /// Looks among the player's mistakes for those with one right move.
    gleaning: Option<Job<Vec<Puzzle>>>,
}

impl Reviewing {
    pub(super) fn start(record: Record) -> Reviewing {
        let (done, moves) = (Arc::new(AtomicUsize::new(0)), record.history().moves().to_vec());
        let count = done.clone();
        let job = Job::start(move |stop| {
            Review::of(&record, stop, &mut |done| count.store(done, Relaxed))
        });
        Reviewing { job: Some(job), done, moves, review: None, gleaning: None }
    }

    /// The moves done and their number, until all are.
    pub(super) fn progress(&self) -> Option<[usize; 2]> {
        self.job.as_ref().map(|_| [self.done.load(Relaxed), self.moves.len()])
    }

    pub(super) fn is_running(&self) -> bool {
        self.job.is_some() || self.gleaning.is_some()
    }

    /// Returns the review once, when it is ready.
    pub(super) fn tick(&mut self, keeper: &mut Keeper) -> Option<Arc<Review>> {
        for puzzle in Job::finished(&mut self.gleaning).unwrap_or_default() {
            let record = Record::of(&History::new(puzzle.position));
            keeper.write(|library| {
                library.add_missed(Topic::Puzzles(record.start().kind()), &record)
            });
        }
        let review = Arc::new(Job::finished(&mut self.job)?.ok()?);
        self.review = Some(review.clone());
        self.gleaning = Some(Job::start(move |stop| {
            let mut assessor = Assessor::new(review.record.start().kind());
            let players = review.record.players();
            review
                .own_mistakes()
                .filter(|(_, graded)| players[graded.seat.index()].is_human())
                .filter_map(|(_, graded)| Puzzle::at(&graded.position, &mut assessor, stop))
                .collect()
        }));
        self.review.clone()
    }

    pub(super) fn graph(&self, ply: Option<usize>) -> Option<Graph> {
        let review = self.review.as_ref()?;
        let tones = std::iter::once(Tone::Plain)
            .chain(review.moves.iter().map(|graded| tone_of(graded.grade)));
        Some(Graph {
            points: review.graph().into_iter().zip(tones).collect(),
            poles: review.poles(),
            turning_point: review.turning_point().map(|index| index + 1),
            current: ply.filter(|&ply| ply <= review.moves.len()),
        })
    }
}

pub(super) fn tone_of(grade: Grade) -> Tone {
    match grade {
        Grade::Opening | Grade::Best | Grade::Good => Tone::Plain,
        Grade::Inaccuracy => Tone::Wary,
        Grade::Mistake | Grade::Blunder => Tone::Bad,
    }
}
