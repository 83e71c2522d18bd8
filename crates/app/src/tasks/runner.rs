//! Carrying a task out.

use std::collections::HashMap;
use std::io::{BufRead, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use starboard_catalog::{
    AnyEngine, AnyMove, AnyPosition, DEFAULT_HASH_MIB, GameKind, opponent_hash_mib,
};
use starboard_files::display_path;
use starboard_game::{Engine, Level, Report, Seat, Stop};
use starboard_study::{Assessor, Difficulty, Exercise, Hint, Puzzle, Review, Series};

use super::{Engines, FULL_STRENGTH_TIME, LibraryTask, Output, Task, Turn};
use crate::{Bot, Error};

/// The files that the user has named.
pub trait Files {
    /// Opens one to be read.
    fn open(&self, path: &Path) -> Result<Box<dyn BufRead + Send>, starboard_files::Error>;
}

/// Files that are held in memory, by a host that has no file system.
impl Files for HashMap<PathBuf, Arc<[u8]>> {
    fn open(&self, path: &Path) -> Result<Box<dyn BufRead + Send>, starboard_files::Error> {
        match self.get(path) {
            Some(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
            None => Err(starboard_files::Error::Read {
                name: display_path(path),
                cause: ErrorKind::NotFound.into(),
            }),
        }
    }
}

/// What a host lends to a task. One that has no bots, or whose library is elsewhere, leaves those out.
pub trait Resources {
    /// The files that the user has named.
    fn files(&self) -> &dyn Files;

    /// Runs `task` on the library.
    fn use_library(&self, _task: LibraryTask, _stop: &Stop) -> Result<Output, Error> {
        Err(Error::NotHere)
    }

    /// A bot's legal move, or else why it forfeits.
    fn ask_bot(&self, _bot: &Bot, _turn: &Turn, _stop: &Stop) -> Result<AnyMove, String> {
        Err("it cannot run here".into())
    }
}

/// The engine in one seat, and what it was made for.
struct SeatedEngine {
    kind: GameKind,
    /// `None` is full strength.
    level: Option<Level>,
    seed: u64,
    engine: AnyEngine,
}

impl SeatedEngine {
    fn new(level: Option<Level>, turn: &Turn, memory_mib: usize) -> SeatedEngine {
        let kind = turn.game.start().kind();
        let mut engine = AnyEngine::new(kind, level, memory_mib.min(opponent_hash_mib(level)));
        engine.new_game(turn.seed);
        SeatedEngine { kind, level, seed: turn.seed, engine }
    }

    /// Whether it can take `turn`. If not, it is left over from an earlier game.
    fn suits(&self, level: Option<Level>, turn: &Turn) -> bool {
        self.kind == turn.game.start().kind() && self.level == level && self.seed == turn.seed
    }
}

/// Runs tasks. It keeps engines from one task to the next, so that their tables stay warm, and its
/// clones share those engines.
///
/// An engine is locked while a task uses it. A cancelled task lets go soon after.
#[derive(Clone)]
pub struct Runner {
    memory_mib: usize,
    threads: usize,
    players: Arc<Mutex<HashMap<Seat, SeatedEngine>>>,
    analysts: Arc<Mutex<HashMap<GameKind, AnyEngine>>>,
    assessors: Arc<Mutex<HashMap<GameKind, Assessor>>>,
}

impl Runner {
    /// A runner whose searches each have a table that grows toward `memory_mib`, and no further.
    pub fn new(memory_mib: usize) -> Runner {
        Runner {
            memory_mib,
            threads: 1,
            players: Arc::default(),
            analysts: Arc::default(),
            assessors: Arc::default(),
        }
    }

    /// The same runner, whose analysis board and full strength may search on this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Runner {
        Runner { threads, ..self }
    }

    /// Lets go of some engines. A task that is running keeps its own until it ends.
    pub fn release(&mut self, engines: Engines) {
        match engines {
            Engines::Players => self.players = Arc::default(),
            Engines::Study => {
                self.analysts = Arc::default();
                self.assessors = Arc::default();
            }
        }
    }

    /// Carries out `task`. If `stop` is raised, the result means nothing.
    pub fn run(
        &self,
        task: Task,
        host: &dyn Resources,
        stop: &Stop,
        progress: &mut dyn FnMut(Output),
    ) -> Result<Output, String> {
        self.try_run(task, host, stop, progress).map_err(|error| error.to_string())
    }

    fn try_run(
        &self,
        task: Task,
        host: &dyn Resources,
        stop: &Stop,
        progress: &mut dyn FnMut(Output),
    ) -> Result<Output, Error> {
        let memory_mib = self.memory_mib;
        Ok(match task {
            Task::LevelMove(level, turn) => {
                Output::Move(self.engine_move(Some(level), &turn, stop)?)
            }
            Task::FullStrengthMove(turn) => Output::Move(self.engine_move(None, &turn, stop)?),
            Task::BotMove(bot, turn) => {
                Output::Move(host.ask_bot(&bot, &turn, stop).map_err(Error::Because)?)
            }
            Task::Hint { game, exercise: None, notation } => {
                let mut assessor = Assessor::within(game.start().kind(), memory_mib);
                Output::Hint(Hint::find(&game, &mut assessor, &notation, stop))
            }
            Task::Hint { game, exercise: Some(exercise), notation } => {
                Output::Hint(self.with_assessor(game.start(), |assessor| {
                    exercise.hint(&game, assessor, &notation, stop)
                }))
            }
            Task::Judge { exercise, game, m, notation } => {
                Output::Response(self.with_assessor(game.start(), |assessor| {
                    exercise.respond(&game, m, assessor, &notation, stop).map(Box::new)
                }))
            }
            Task::Evaluate { game, mut limits } => {
                let kind = game.start().kind();
                if kind.solves_in_parallel() {
                    limits.threads = self.threads;
                }
                let mut analysts = lock(&self.analysts);
                let engine = analysts.entry(kind).or_insert_with(|| {
                    AnyEngine::new(kind, None, memory_mib.min(DEFAULT_HASH_MIB))
                });
                let mut show =
                    |report: &Report<AnyMove>| progress(Output::Lines(report.lines.clone()));
                Output::Lines(engine.go(&game, &limits, stop, &mut show).lines)
            }
            Task::Review(record) => {
                let mut count = |done| progress(Output::Reviewed(done));
                Output::Review(Box::new(Review::within(&record, memory_mib, stop, &mut count)?))
            }
            Task::FindPuzzles(positions) => Output::Puzzles(self.puzzles_among(&positions, stop)),
            Task::MakePuzzle { series, index, missed, seen } => {
                self.next_puzzle(&series, index, &missed, &seen, stop)?
            }
            Task::MakeLesson(lesson, index) => {
                let exercise = Exercise::lesson(lesson, index).ok_or(Error::NotHere)?;
                Output::Exercise { exercise: Box::new(exercise), missed: None }
            }
            Task::MakeDrill { kind, seed, missed } => Output::Exercise {
                missed: missed.is_some().then_some(0),
                exercise: Box::new(Exercise::drill(kind, missed, seed)),
            },
            Task::Preview(form) => form.preview(host)?,
            Task::Render(document) => document.render(host, memory_mib, stop)?,
            Task::Library(task) => host.use_library(task, stop)?,
        })
    }

    /// The move of `level`, or of full strength.
    fn engine_move(
        &self,
        level: Option<Level>,
        turn: &Turn,
        stop: &Stop,
    ) -> Result<AnyMove, Error> {
        let seat = turn.game.status().to_move().ok_or(Error::GAME_OVER)?;
        let mut players = lock(&self.players);
        if players.get(&seat).is_some_and(|seated| !seated.suits(level, turn)) {
            players.remove(&seat);
        }
        let seated =
            players.entry(seat).or_insert_with(|| SeatedEngine::new(level, turn, self.memory_mib));
        let mut limits = turn.clock.limits(seat);
        if level.is_none() {
            limits.threads = self.threads;
            if limits.time_left.is_none() {
                limits.movetime = Some(FULL_STRENGTH_TIME);
            }
        }
        seated.engine.go(&turn.game, &limits, stop, &mut |_| {}).best().ok_or(Error::GAME_OVER)
    }

    fn with_assessor<T>(&self, position: &AnyPosition, work: impl FnOnce(&mut Assessor) -> T) -> T {
        let kind = position.kind();
        let mut assessors = lock(&self.assessors);
        work(assessors.entry(kind).or_insert_with(|| Assessor::within(kind, self.memory_mib)))
    }

    fn next_puzzle(
        &self,
        series: &Series,
        index: usize,
        missed: &[AnyPosition],
        seen: &[String],
        stop: &Stop,
    ) -> Result<Output, Error> {
        let kind = series.start.kind();
        let mut assessor = Assessor::within(kind, self.memory_mib);
        let output =
            |puzzle, missed| Output::Exercise { exercise: Box::new(Exercise::of(puzzle)), missed };
        if let Difficulty::Rated(rating) = series.difficulty {
            for (number, position) in missed.iter().enumerate() {
                let puzzle = Puzzle::at(position, &mut assessor, stop);
                if let Some(own) =
                    puzzle.and_then(|it| it.within_reach(rating, &mut assessor, stop))
                {
                    return Ok(output(own, Some(number)));
                }
            }
        }
        let puzzle = series.unseen_puzzle(index, seen, self.memory_mib, stop)?;
        // Only under the usual rules does a rating count.
        let counts = series.start == kind.start();
        Ok(output(if counts { puzzle.rated(&mut assessor, stop) } else { puzzle }, None))
    }

    /// The puzzles that can be made of `positions`, which are all of one game.
    fn puzzles_among(&self, positions: &[AnyPosition], stop: &Stop) -> Vec<Puzzle> {
        let Some(first) = positions.first() else { return Vec::new() };
        let mut assessor = Assessor::within(first.kind(), self.memory_mib);
        positions.iter().filter_map(|position| Puzzle::at(position, &mut assessor, stop)).collect()
    }
}

/// Ignores poisoning, since a panic leaves an engine no less usable than a stopped search does.
fn lock<T>(engines: &Mutex<T>) -> MutexGuard<'_, T> {
    engines.lock().unwrap_or_else(PoisonError::into_inner)
}
