use std::time::{Duration, Instant};

use starboard_catalog::{AnyEngine, AnyMove, AnyPosition, Clock, TimeControl, opponent_hash_mib};
use starboard_game::{Engine, Game, History, Level, Limits, Report, Seat, Stop};

use crate::client::{Info, Reply, Request, ugi};
use crate::entrant::{Kind, Protocol};
use crate::process::{Deadline, Process, Transcript};
use crate::program::Program;
use crate::{Entrant, Fault, Forfeit, Function, Notation, SearchLimits};

pub(crate) const USUAL_MOVETIME_MS: u64 = 1000;
/// What QTP's own referee allows: for a move, and for a game for each file of the board.
const QTP_MOVETIME_MS: u64 = 30_000;
const QTP_SECONDS_A_FILE: usize = 20;
/// What Kaggle's ConnectX allows: for a move, and beyond that in a whole game.
const KAGGLE_MOVETIME_MS: u64 = 2000;
const KAGGLE_OVERAGE: Duration = Duration::from_secs(60);

/// The limits on time and memory that apply to every bot in a match.
#[derive(Clone, Debug)]
pub struct MatchLimits {
    /// The search limits of bots that have none of their own.
    pub search_limits: SearchLimits,
    /// How late a move may be.
    pub margin: Duration,
    /// The time to start, and to get ready for a game.
    pub startup: Duration,
    /// The time for a move that only nodes or depth limit.
    pub timeout: Duration,
    /// The most memory, in MiB, for bots that have no limit of their own.
    pub memory: Option<u64>,
}

impl Default for MatchLimits {
    fn default() -> MatchLimits {
        let [margin, startup, timeout] = [200, 10_000, 60_000].map(Duration::from_millis);
        MatchLimits {
            search_limits: SearchLimits::default(),
            margin,
            startup,
            timeout,
            memory: None,
        }
    }
}

impl MatchLimits {
    /// The search limits that apply to `entrant`: its own, the match's or a default. A level needs
    /// none, and QTP has no way to pass on the match's.
    pub(crate) fn search_limits_for(&self, entrant: &Entrant, start: &AnyPosition) -> SearchLimits {
        match start {
            _ if entrant.local.function.is_some() => SearchLimits::default(),
            _ if entrant.pace.is_set() => entrant.pace.clone(),
            AnyPosition::Quoridor(start) if entrant.speaks(Protocol::Qtp) => SearchLimits {
                movetime: Some(QTP_MOVETIME_MS),
                tc: Some((QTP_SECONDS_A_FILE * start.rules().size().width()).to_string()),
                ..SearchLimits::default()
            },
            _ if self.search_limits.is_set() || entrant.level().is_some() => {
                self.search_limits.clone()
            }
            _ if entrant.is_kaggle() => {
                SearchLimits { movetime: Some(KAGGLE_MOVETIME_MS), ..SearchLimits::default() }
            }
            _ => SearchLimits { movetime: Some(USUAL_MOVETIME_MS), ..SearchLimits::default() },
        }
    }
}

/// A built-in level or a bot in one seat. After a forfeit its process is gone, and the next
/// request starts another, so nothing that it says late can be heard.
pub struct Player {
    backend: Backend,
    /// A position with the rules that it plays under.
    start: AnyPosition,
    search_limits: SearchLimits,
    /// Whether neither the entrant nor the match sets search limits.
    has_default_limits: bool,
    /// What it may spend in a game beyond its time for each move, and what is left of that.
    overage: Duration,
    overage_left: Duration,
    is_kaggle: bool,
    /// Whether it is a Kaggle agent that has yet to see this game.
    is_behind: bool,
    notation: Notation,
    match_limits: MatchLimits,
    seed: u64,
    transcript: Transcript,
}

enum Backend {
    Level(AnyEngine),
    Program(Box<Program>),
    Function(Function),
    /// A stored spec that cannot be read, or a submission that cannot be run.
    Broken(Forfeit),
}

impl Player {
    /// The built-in opponent at `level`, for games like `start`.
    pub fn level(start: &AnyPosition, level: Level) -> Player {
        let entrant = Entrant::new("", &format!("level:{level}"), Default::default());
        Player::new(&entrant, start, &MatchLimits::default())
    }

    /// The built-in engine with no handicap, for games like `start`.
    pub fn full_strength(start: &AnyPosition) -> Player {
        let entrant = Entrant::new("", "level:full", Default::default());
        Player::new(&entrant, start, &MatchLimits::default())
    }

    /// `entrant`, for games like `start`. No process runs until a game begins.
    pub fn new(entrant: &Entrant, start: &AnyPosition, match_limits: &MatchLimits) -> Player {
        let has_default_limits = !entrant.pace.is_set() && !match_limits.search_limits.is_set();
        let overage =
            if has_default_limits && entrant.is_kaggle() { KAGGLE_OVERAGE } else { Duration::ZERO };
        let backend = match entrant.kind() {
            Ok(Kind::BuiltIn(level)) => {
                Backend::Level(AnyEngine::new(start.kind(), level, opponent_hash_mib(level)))
            }
            Ok(Kind::Program(protocol, _)) => {
                let memory = entrant.memory.or(match_limits.memory);
                Backend::Program(Box::new(Program::new(entrant, protocol, memory, overage)))
            }
            Ok(Kind::Submission) => Backend::Broken(
                entrant.local.absence.clone().unwrap_or(Fault::NoStart.because("it is not built")),
            ),
            Err(fault) => match &entrant.local.function {
                Some(function) => Backend::Function(function.clone()),
                None => Backend::Broken(Fault::NoStart.because(fault)),
            },
        };
        Player {
            backend,
            start: *start,
            search_limits: match_limits.search_limits_for(entrant, start),
            has_default_limits,
            overage,
            overage_left: overage,
            is_kaggle: entrant.is_kaggle(),
            is_behind: false,
            notation: entrant.notation.unwrap_or(Notation::Digits),
            match_limits: match_limits.clone(),
            seed: 0,
            transcript: Transcript::default(),
        }
    }

    /// Its clock, if it plays on one.
    pub(crate) fn control(&self) -> Option<TimeControl> {
        self.search_limits.control().ok().flatten()
    }

    /// Forgets the last game. The same seed gives a level the same play.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.overage_left = self.overage;
        self.is_behind = self.is_kaggle;
        if let Backend::Level(engine) = &mut self.backend {
            engine.new_game(seed);
        }
    }

    /// Gets it ready for a game, starting its process if need be.
    pub fn new_game(&mut self, seed: u64, stop: &Stop) -> Result<(), Forfeit> {
        self.reseed(seed);
        let result = self.prepare(stop);
        self.kill_on_forfeit(result)
    }

    /// Whether it can be started, and can play under the rules.
    pub fn greet(&mut self, stop: &Stop) -> Result<(), Forfeit> {
        self.new_game(0, stop)?;
        if let Backend::Program(program) = &self.backend
            && program.protocol == Protocol::Once
        {
            self.choose(&History::new(self.start), &Clock::new([self.control(); 4]), stop)?;
        }
        Ok(())
    }

    fn prepare(&mut self, stop: &Stop) -> Result<(), Forfeit> {
        let program = match &mut self.backend {
            Backend::Program(program) => program,
            Backend::Broken(forfeit) => return Err(forfeit.clone()),
            Backend::Level(_) | Backend::Function(_) => return Ok(()),
        };
        let is_fresh = program.process.is_none();
        if is_fresh {
            program.launcher.prepare()?;
        }
        let deadline = Deadline::after(self.match_limits.startup, stop);
        let result = program.new_game(&self.start, self.seed, deadline);
        match result {
            // A process that died after its last game is restarted, and does not forfeit this one.
            Err(_) if !is_fresh => self.kill_on_forfeit(result).or_else(|_| self.prepare(stop)),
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
        let deadline =
            Deadline::after(self.match_limits.startup.saturating_add(self.overage), stop);
        let notation = self.notation;
        let result = self.process().map_or(Ok(()), |bot| ugi::show(bot, game, notation, deadline));
        self.kill_on_forfeit(result)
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

    /// Like [`Player::choose`], with the depth and the score that the search reported.
    pub(crate) fn reply(
        &mut self,
        game: &History<AnyPosition>,
        clock: &Clock,
        stop: &Stop,
    ) -> Result<Reply, Forfeit> {
        let asked = Instant::now();
        if matches!(&self.backend, Backend::Program(program) if !program.is_ready()) {
            self.new_game(self.seed, stop)?;
        }
        self.catch_up(game, stop)?;
        // Starting a process may have taken some of the mover's time.
        let mut clock = clock.clone();
        clock.charge(game.status().to_move().unwrap_or(Seat::FIRST), asked.elapsed());
        let request = self.request(game, &clock, stop);
        let began = Instant::now();
        let result = match &mut self.backend {
            Backend::Level(engine) => {
                reply_of(&engine.go(game, &request.limits, stop, &mut |_| {}))
            }
            Backend::Program(program) => program.choose(&request, &mut self.transcript),
            Backend::Function(function) => function.reply(game),
            Backend::Broken(forfeit) => Err(forfeit.clone()),
        };
        let excess =
            began.elapsed().saturating_sub(request.limits.movetime.unwrap_or(Duration::MAX));
        self.overage_left = self.overage_left.saturating_sub(excess);
        self.kill_on_forfeit(result)
    }

    pub(crate) fn request<'a>(
        &self,
        game: &'a History<AnyPosition>,
        clock: &Clock,
        stop: &'a Stop,
    ) -> Request<'a> {
        let mover = game.status().to_move().unwrap_or(Seat::FIRST);
        let mut limits: Limits = clock.limits(mover);
        limits.nodes = self.search_limits.nodes;
        limits.depth = self.search_limits.depth;
        // The default time for a move applies only when there is no clock.
        let is_default = self.has_default_limits && self.control().is_none();
        let yields_to_clock = is_default && limits.time_left.is_some();
        limits.movetime = if yields_to_clock {
            None
        } else {
            self.search_limits.movetime.map(Duration::from_millis)
        };
        let times = |seat| Some((clock.left(seat)?, clock.increment(seat)));
        let clocks = Seat::all(game.start().seats())
            .filter_map(|seat| times(mover).map(|own| times(seat).unwrap_or(own)));
        let overage = if limits.time_left.is_none() { self.overage_left } else { Duration::ZERO };
        let allowed = limits
            .movetime
            .into_iter()
            .chain(limits.time_left)
            .min()
            .map(|time| time.saturating_add(self.match_limits.margin).saturating_add(overage));
        let deadline = Deadline::after(allowed.unwrap_or(self.match_limits.timeout), stop);
        Request {
            game,
            limits,
            clocks: clocks.collect(),
            seed: self.seed,
            notation: self.notation,
            deadline,
        }
    }

    /// Passes `result` on. On a forfeit it first ends the bot's process and notes the cause.
    pub(crate) fn kill_on_forfeit<T>(&mut self, result: Result<T, Forfeit>) -> Result<T, Forfeit> {
        if let (Err(_), Backend::Program(program)) = (&result, &mut self.backend)
            && let Some(mut process) = program.process.take()
        {
            self.transcript.take_from(&mut process.transcript);
        }
        if let Err(forfeit) = &result {
            self.transcript.note("# ", &forfeit.detail);
        }
        result
    }

    /// The lines sent to the bot and received from it since the last call.
    pub(crate) fn take_transcript(&mut self) -> Transcript {
        let mut transcript = std::mem::take(&mut self.transcript);
        if let Some(process) = self.process() {
            transcript.take_from(&mut process.transcript);
        }
        transcript
    }

    pub(crate) fn process(&mut self) -> Option<&mut Process> {
        if let Backend::Program(program) = &mut self.backend {
            program.process.as_mut()
        } else {
            None
        }
    }
}

fn reply_of(report: &Report<AnyMove>) -> Result<Reply, Forfeit> {
    let m = report.best().ok_or(Fault::Illegal.because("it has no move"))?;
    // The gentlest levels move without a search, and so have no score.
    let depth = Some(report.depth).filter(|&depth| depth > 0);
    let score = depth.and(report.lines.first()).map(|line| line.score.into());
    Ok(Reply { m, info: Info { depth, score } })
}
