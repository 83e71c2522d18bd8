use std::time::{Duration, Instant};

use starboard_catalog::{AnyEngine, AnyMove, AnyPosition, Clock, TimeControl};
use starboard_game::{Engine, Game, History, Level, Limits, Report, Seat, Stop};

use crate::client::{Info, Reply, Request, ugi};
use crate::entrant::{Kind, Protocol};
use crate::process::{Deadline, Process, Transcript};
use crate::program::Program;
use crate::{Entrant, Fault, Forfeit, Notation, Pace};

/// A level's node budget fills no more than this, and four seats may each have a table.
const LEVEL_HASH_MIB: usize = 32;
pub(crate) const USUAL_MOVETIME_MS: u64 = 1000;
/// What QTP's own referee allows: for a move, and for a game for each file of the board.
const QTP_MOVETIME_MS: u64 = 30_000;
const QTP_SECONDS_A_FILE: usize = 20;
/// What Kaggle's ConnectX allows: for a move, and beyond that in a whole game.
const KAGGLE_MOVETIME_MS: u64 = 2000;
const KAGGLE_OVERAGE: Duration = Duration::from_secs(60);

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
            _ if entrant.is_kaggle() => {
                Pace { movetime: Some(KAGGLE_MOVETIME_MS), ..Pace::default() }
            }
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
    /// Whether nobody has given it a pace.
    has_usual_pace: bool,
    /// What it may spend in a game beyond its time for each move, and what is left of that.
    overage: Duration,
    overage_left: Duration,
    is_kaggle: bool,
    /// Whether it is a Kaggle agent that has yet to see this game.
    is_behind: bool,
    notation: Notation,
    terms: Terms,
    seed: u64,
    transcript: Transcript,
}

enum Mind {
    Level(AnyEngine),
    Program(Box<Program>),
    /// A stored spec that cannot be read, or a submission that cannot be run.
    Broken(Forfeit),
}

impl Player {
    /// The built-in opponent at `level`, for games like `start`.
    pub fn level(start: &AnyPosition, level: Level) -> Player {
        let entrant = Entrant::new("", &format!("level:{level}"), Default::default());
        Player::new(&entrant, start, &Terms::default())
    }

    /// `entrant`, for games like `start`. No process runs until a game begins.
    pub fn new(entrant: &Entrant, start: &AnyPosition, terms: &Terms) -> Player {
        let has_usual_pace = !entrant.pace.is_set() && !terms.pace.is_set();
        let overage =
            if has_usual_pace && entrant.is_kaggle() { KAGGLE_OVERAGE } else { Duration::ZERO };
        let mind = match entrant.kind() {
            Ok(Kind::Level(level)) => {
                Mind::Level(AnyEngine::new(start.kind(), Some(level), LEVEL_HASH_MIB))
            }
            Ok(Kind::Program(protocol, _)) => {
                let memory = entrant.memory.or(terms.memory);
                Mind::Program(Box::new(Program::new(entrant, protocol, memory, overage)))
            }
            Ok(Kind::Submission) => Mind::Broken(
                entrant.local.absence.clone().unwrap_or(Fault::NoStart.because("it is not built")),
            ),
            Err(fault) => Mind::Broken(Fault::NoStart.because(fault)),
        };
        Player {
            mind,
            start: *start,
            pace: terms.pace_of(entrant, start),
            has_usual_pace,
            overage,
            overage_left: overage,
            is_kaggle: entrant.is_kaggle(),
            is_behind: false,
            notation: entrant.notation.unwrap_or(Notation::Digits),
            terms: terms.clone(),
            seed: 0,
            transcript: Transcript::default(),
        }
    }

    /// Its clock, if it plays on one.
    pub(crate) fn control(&self) -> Option<TimeControl> {
        self.pace.control().ok().flatten()
    }

    /// Forgets the last game. The same seed gives a level the same play.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.overage_left = self.overage;
        self.is_behind = self.is_kaggle;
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
            Mind::Program(program) => program,
            Mind::Broken(forfeit) => return Err(forfeit.clone()),
            Mind::Level(_) => return Ok(()),
        };
        let is_fresh = program.process.is_none();
        if is_fresh {
            program.launcher.prepare()?;
        }
        let deadline = Deadline::after(self.terms.startup, stop);
        let result = program.new_game(&self.start, self.seed, deadline);
        match result {
            // One that died after its last game has done no wrong in this one.
            Err(_) if !is_fresh => self.settle(result).or_else(|_| self.prepare(stop)),
            Err(Forfeit { fault: Fault::Crash | Fault::Time | Fault::Deaf, detail }) => {
                Err(Fault::NoStart.because(detail))
            }
            other => other,
        }
    }

    /// Lets a Kaggle agent go through the turns that it missed, before its first move is timed. It
    /// may set itself up on its first step, and on Kaggle could spend its overage on that.
    pub(crate) fn catch_up(
        &mut self,
        game: &History<AnyPosition>,
        stop: &Stop,
    ) -> Result<(), Forfeit> {
        if !std::mem::take(&mut self.is_behind) {
            return Ok(());
        }
        let deadline = Deadline::after(self.terms.startup.saturating_add(self.overage), stop);
        let notation = self.notation;
        let result = self.process().map_or(Ok(()), |bot| ugi::show(bot, game, notation, deadline));
        self.settle(result)
    }

    /// Its move in `game`, which is not over. If `stop` is raised, the result means nothing.
    pub fn choose(
        &mut self,
        game: &History<AnyPosition>,
        clock: &Clock,
        stop: &Stop,
    ) -> Result<AnyMove, Forfeit> {
        self.reply(game, clock, stop).map(|reply| reply.m)
    }

    /// The same, with what it said of its search.
    pub(crate) fn reply(
        &mut self,
        game: &History<AnyPosition>,
        clock: &Clock,
        stop: &Stop,
    ) -> Result<Reply, Forfeit> {
        if matches!(&self.mind, Mind::Program(program) if !program.is_ready()) {
            self.new_game(self.seed, stop)?;
        }
        self.catch_up(game, stop)?;
        let request = self.request(game, clock, stop);
        let began = Instant::now();
        let result = match &mut self.mind {
            Mind::Level(engine) => reply_of(&engine.go(game, &request.limits, stop, &mut |_| {})),
            Mind::Program(program) => program.choose(&request, &mut self.transcript),
            Mind::Broken(forfeit) => Err(forfeit.clone()),
        };
        let excess =
            began.elapsed().saturating_sub(request.limits.movetime.unwrap_or(Duration::MAX));
        self.overage_left = self.overage_left.saturating_sub(excess);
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
        let is_usual = self.has_usual_pace && self.control().is_none();
        limits.movetime = self
            .pace
            .movetime
            .filter(|_| !is_usual || limits.time_left.is_none())
            .map(Duration::from_millis);
        let times = |seat| Some((clock.left(seat, now)?, clock.limits(seat, now).increment));
        let clocks = Seat::all(game.start().seats())
            .filter_map(|seat| times(mover).map(|own| times(seat).unwrap_or(own)));
        let overage = if limits.time_left.is_none() { self.overage_left } else { Duration::ZERO };
        let allowed = limits
            .movetime
            .into_iter()
            .chain(limits.time_left)
            .min()
            .map(|time| time.saturating_add(self.terms.margin).saturating_add(overage));
        let deadline = Deadline::after(allowed.unwrap_or(self.terms.timeout), stop);
        Request {
            game,
            limits,
            clocks: clocks.collect(),
            seed: self.seed,
            notation: self.notation,
            deadline,
        }
    }

    /// Ends the process of a bot that has done wrong.
    pub(crate) fn settle<T>(&mut self, result: Result<T, Forfeit>) -> Result<T, Forfeit> {
        if let (Err(_), Mind::Program(program)) = (&result, &mut self.mind) {
            program
                .process
                .take()
                .into_iter()
                .for_each(|mut process| self.transcript.take_from(&mut process.transcript));
        }
        if let Err(forfeit) = &result {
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

fn reply_of(report: &Report<AnyMove>) -> Result<Reply, Forfeit> {
    let m = report.best().ok_or(Fault::Illegal.because("it has no move"))?;
    // The gentlest levels move without a search, and so have no score.
    let depth = Some(report.depth).filter(|&depth| depth > 0);
    let score = depth.and(report.lines.first()).map(|line| line.score.into());
    Ok(Reply { m, info: Info { depth, score } })
}
