use std::time::{Duration, Instant};

use starboard_catalog::{AnyEngine, AnyMove, AnyPosition, Clock, TimeControl};
use starboard_game::{Engine, Game, History, Level, Limits, Seat, Stop};

use crate::client::{Request, once, qtp, ugi};
use crate::entrant::{Kind, Protocol};
use crate::process::{Deadline, Process, Transcript};
use crate::{Entrant, Fault, Forfeit, Pace};

/// A level's node budget fills no more than this, and four seats may each have a table.
const LEVEL_HASH_MIB: usize = 32;
pub(crate) const USUAL_MOVETIME_MS: u64 = 1000;
/// What QTP's own referee allows: for a move, and for a game for each file of the board.
const QTP_MOVETIME_MS: u64 = 30_000;
const QTP_SECONDS_A_FILE: usize = 20;

/// What every bot is held to.
#[derive(Clone, Debug)]
pub struct Terms {
    /// The time for those that have none of their own.
    pub pace: Pace,
    /// How late a move may be.
    pub margin: Duration,
    /// The time to start, and to get ready for a game.
    pub startup: Duration,
    /// The time for a move that only nodes or depth limit.
    pub timeout: Duration,
    /// The most memory, in MiB, for those that have no limit of their own.
    pub memory: Option<u64>,
}

impl Default for Terms {
    fn default() -> Terms {
        let [margin, startup, timeout] = [200, 10_000, 60_000].map(Duration::from_millis);
        Terms { pace: Pace::default(), margin, startup, timeout, memory: None }
    }
}

impl Terms {
    /// A level needs no limit, and QTP cannot tell a bot of the match's.
    pub(crate) fn pace_of(&self, entrant: &Entrant, start: &AnyPosition) -> Pace {
        match start {
            _ if entrant.pace.is_set() => entrant.pace.clone(),
            AnyPosition::Quoridor(start) if entrant.speaks(Protocol::Qtp) => Pace {
                movetime: Some(QTP_MOVETIME_MS),
                tc: Some((QTP_SECONDS_A_FILE * start.rules().size()).to_string()),
                ..Pace::default()
            },
            _ if self.pace.is_set() || entrant.level().is_some() => self.pace.clone(),
            _ => Pace { movetime: Some(USUAL_MOVETIME_MS), ..Pace::default() },
        }
    }
}

/// Whoever plays a seat that is not a person's. After a forfeit its process is gone, and the next
/// request starts another, so nothing that it says late can be heard.
pub struct Player {
    mind: Mind,
    /// A position with the rules that it plays under.
    start: AnyPosition,
    pace: Pace,
    terms: Terms,
    seed: u64,
    transcript: Transcript,
}

enum Mind {
    Level(AnyEngine),
    Program(Box<Program>),
    /// A stored spec that cannot be read.
    Broken(String),
}

struct Program {
    entrant: Entrant,
    protocol: Protocol,
    words: Vec<String>,
    process: Option<Process>,
    /// Its UGI options, in lower case.
    offered: Vec<String>,
    /// The moves on a QTP bot's board.
    known: Vec<AnyMove>,
}

impl Player {
    /// The built-in opponent at `level`, for games like `start`.
    pub fn level(start: &AnyPosition, level: Level) -> Player {
        let mind = Mind::Level(AnyEngine::new(start.kind(), Some(level), LEVEL_HASH_MIB));
        let (pace, terms, transcript) = Default::default();
        Player { mind, start: *start, pace, terms, seed: 0, transcript }
    }

    /// `entrant`, for games like `start`. No process runs until a game begins.
    pub fn new(entrant: &Entrant, start: &AnyPosition, terms: &Terms) -> Player {
        let mind = match entrant.kind() {
            Ok(Kind::Level(level)) => Player::level(start, level).mind,
            Ok(Kind::Program(protocol, words)) => {
                let (entrant, offered, known) = (entrant.clone(), Vec::new(), Vec::new());
                Mind::Program(Box::new(Program {
                    entrant,
                    protocol,
                    words,
                    process: None,
                    offered,
                    known,
                }))
            }
            Err(fault) => Mind::Broken(fault),
        };
        let (pace, transcript) = (terms.pace_of(entrant, start), Transcript::default());
        let terms = Terms { memory: entrant.memory.or(terms.memory), ..terms.clone() };
        Player { mind, start: *start, pace, terms, seed: 0, transcript }
    }

    /// Its clock, if it plays on one.
    pub(crate) fn control(&self) -> Option<TimeControl> {
        self.pace.control().ok().flatten()
    }

    /// Forgets the last game. The same seed gives a level the same play.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        if let Mind::Level(engine) = &mut self.mind {
            engine.new_game(seed);
        }
    }

    /// Gets it ready for a game, starting its process if need be.
    pub fn new_game(&mut self, seed: u64, stop: &Stop) -> Result<(), Forfeit> {
        self.reseed(seed);
        let result = self.prepare(stop);
        self.settle(result)
    }

    /// Whether it can be started, and can play under the rules.
    pub fn greet(&mut self, stop: &Stop) -> Result<(), Forfeit> {
        self.new_game(0, stop)?;
        match &self.mind {
            Mind::Program(program) if program.protocol == Protocol::Once => self
                .choose(&History::new(self.start), &Clock::new([self.control(); 4]), stop)
                .map(drop),
            _ => Ok(()),
        }
    }

    fn prepare(&mut self, stop: &Stop) -> Result<(), Forfeit> {
        let program = match &mut self.mind {
            Mind::Program(program) if program.protocol != Protocol::Once => program,
            Mind::Broken(fault) => return Err(Fault::NoStart.because(&*fault)),
            _ => return Ok(()),
        };
        let (deadline, is_fresh) =
            (Deadline::after(self.terms.startup, stop), program.process.is_none());
        let result = program.prepare(&self.start, (self.seed, self.terms.memory), deadline);
        match result {
            // One that died after its last game has done no wrong in this one.
            Err(_) if !is_fresh => self.settle(result).or_else(|_| self.prepare(stop)),
            Err(Forfeit { fault: Fault::Crash | Fault::Time | Fault::Deaf, detail }) => {
                Err(Fault::NoStart.because(detail))
            }
            other => other,
        }
    }

    /// Its move in `game`, which is not over. If `stop` is raised, the result means nothing.
    pub fn choose(
        &mut self,
        game: &History<AnyPosition>,
        clock: &Clock,
        stop: &Stop,
    ) -> Result<AnyMove, Forfeit> {
        if matches!(&self.mind, Mind::Program(program) if program.process.is_none()) {
            self.new_game(self.seed, stop)?;
        }
        let request = self.request(game, clock, stop);
        let result = match &mut self.mind {
            Mind::Level(engine) => engine
                .go(game, &request.limits, stop, &mut |_| {})
                .best()
                .ok_or(Fault::Illegal.because("it has no move")),
            Mind::Program(program) => {
                program.choose(&request, self.terms.memory, &mut self.transcript)
            }
            Mind::Broken(fault) => Err(Fault::NoStart.because(&*fault)),
        };
        self.settle(result)
    }

    pub(crate) fn request<'a>(
        &self,
        game: &'a History<AnyPosition>,
        clock: &Clock,
        stop: &'a Stop,
    ) -> Request<'a> {
        let (now, mover) = (Instant::now(), game.status().to_move().unwrap_or(Seat::FIRST));
        let mut limits: Limits = clock.limits(mover, now);
        (limits.nodes, limits.depth) = (self.pace.nodes, self.pace.depth);
        // The usual time is only for want of a clock.
        let is_usual = self.pace.movetime == Some(USUAL_MOVETIME_MS)
            && !self.terms.pace.is_set()
            && self.control().is_none();
        limits.movetime = self
            .pace
            .movetime
            .filter(|_| !is_usual || limits.time_left.is_none())
            .map(Duration::from_millis);
        let times = |seat| Some((clock.left(seat, now)?, clock.limits(seat, now).increment));
        let clocks = Seat::all(game.start().seats())
            .filter_map(|seat| times(mover).map(|own| times(seat).unwrap_or(own)));
        let allowed = limits
            .movetime
            .into_iter()
            .chain(limits.time_left)
            .min()
            .map(|time| time.saturating_add(self.terms.margin));
        let deadline = Deadline::after(allowed.unwrap_or(self.terms.timeout), stop);
        Request { game, limits, clocks: clocks.collect(), seed: self.seed, deadline }
    }

    /// Ends the process of a bot that has done wrong.
    pub(crate) fn settle<T>(&mut self, result: Result<T, Forfeit>) -> Result<T, Forfeit> {
        if let (Err(forfeit), Mind::Program(program)) = (&result, &mut self.mind) {
            program
                .process
                .take()
                .into_iter()
                .for_each(|mut process| self.transcript.take_from(&mut process.transcript));
            self.transcript.note("# ", &forfeit.detail);
        }
        result
    }

    /// What it was told and has said since the last call.
    pub(crate) fn take_transcript(&mut self) -> Transcript {
        let mut transcript = std::mem::take(&mut self.transcript);
        self.process()
            .into_iter()
            .for_each(|process| transcript.take_from(&mut process.transcript));
        transcript
    }

    pub(crate) fn process(&mut self) -> Option<&mut Process> {
        if let Mind::Program(program) = &mut self.mind { program.process.as_mut() } else { None }
    }
}

impl Program {
    fn prepare(
        &mut self,
        start: &AnyPosition,
        (seed, memory): (u64, Option<u64>),
        deadline: Deadline,
    ) -> Result<(), Forfeit> {
        let is_fresh = self.process.is_none();
        let process = self
            .process
            .take()
            .map_or_else(|| Process::start(&self.words, &self.entrant.folder, memory), Ok)?;
        let process = self.process.insert(process);
        self.known.clear();
        match (self.protocol, is_fresh) {
            (Protocol::Qtp, true) => qtp::greet(process, start, deadline)?,
            (_, true) => {
                self.offered = ugi::greet(process, start, &self.entrant.options, deadline)?
            }
            (_, false) => {}
        }
        let is_ours_to_seed = self.offered.iter().any(|name| name == "seed")
            && !self.entrant.options.keys().any(|name| name.eq_ignore_ascii_case("seed"));
        match self.protocol {
            Protocol::Qtp => qtp::new_game(process, start, deadline),
            _ => ugi::new_game(process, is_ours_to_seed.then_some(seed), deadline),
        }
    }

    fn choose(
        &mut self,
        request: &Request,
        memory: Option<u64>,
        transcript: &mut Transcript,
    ) -> Result<AnyMove, Forfeit> {
        let Some(process) = &mut self.process else {
            let mut process = Process::start(&self.words, &self.entrant.folder, memory)?;
            let result = once::choose(&mut process, request);
            transcript.take_from(&mut process.transcript);
            return result;
        };
        let m = match self.protocol {
            Protocol::Qtp => qtp::choose(process, request, &mut self.known),
            _ => ugi::choose(process, request),
        }?;
        process.check_memory().map(|()| m)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.process.iter_mut().for_each(|process| _ = process.take_leave("quit"));
    }
}
