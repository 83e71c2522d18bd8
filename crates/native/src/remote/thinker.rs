//! Runs a bot on a thread of its own, so that its connection stays alive while it thinks.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

use starboard_app::Moment;
use starboard_arena::{Forfeit, MatchLimits, Player};
use starboard_catalog::{AnyMove, AnyPosition, Clock};
use starboard_game::{History, Rng, Stop};
use starboard_protocol::{Replica, Strength};

use super::RemoteBot;

/// How late a move may be. The server's clock is the one that counts, and a person would rather
/// wait for a bot than win by forfeit.
const MARGIN: Duration = Duration::from_secs(10);
/// Taken off the time that a bot is told it has, so that its move can reach the server.
const MOVE_OVERHEAD: Duration = Duration::from_millis(300);

/// A request for one move.
struct Job {
    round: u32,
    game: History<AnyPosition>,
    clock: Clock,
    /// The level that has the mover's seat, where this device has filled seats with levels.
    level: Option<Strength>,
    stop: Stop,
    answer: Sender<Result<AnyMove, Forfeit>>,
}

/// The thread that has a bot's process. Both end when this is dropped.
pub(super) struct Thinker {
    jobs: Sender<Job>,
    greeting: Receiver<Result<(), Forfeit>>,
    stop_greeting: Stop,
}

/// A search for the move in one turn. Dropping it stops the search, so no stale move can be played.
pub(super) struct Search {
    round: u32,
    moves: Vec<AnyMove>,
    stop: Stop,
    answer: Receiver<Result<AnyMove, Forfeit>>,
    result: Option<Result<AnyMove, Forfeit>>,
}

impl RemoteBot {
    /// Its player for games like `start`.
    pub(super) fn player(&self, start: &AnyPosition) -> Player {
        let search_limits = self.search_limits.clone();
        let limits = MatchLimits { search_limits, margin: MARGIN, ..MatchLimits::default() };
        Player::new(&self.entrant, start, &limits)
    }
}

/// The player of a seat that this device has filled.
fn built_in_player(level: Strength, start: &AnyPosition, seed: u64) -> Player {
    let mut player = match level {
        Strength::Level(level) => Player::level(start, level),
        Strength::Full => Player::full_strength(start),
    };
    player.reseed(seed);
    player
}

impl Thinker {
    /// Starts `bot` for games like `start`. The calling thread is unparked at each answer.
    pub(super) fn spawn<'scope>(
        scope: &'scope Scope<'scope, '_>,
        bot: &'scope RemoteBot,
        start: AnyPosition,
    ) -> Thinker {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (greeted, greeting) = mpsc::channel();
        let stop_greeting = Stop::new();
        let stop = stop_greeting.clone();
        let owner = thread::current();
        scope.spawn(move || {
            let mut own = bot.player(&start);
            greeted.send(own.greet(&stop)).ok();
            owner.unpark();

            let mut levels = HashMap::new();
            let mut round = None;
            for job in queue.iter().filter(|job| !job.stop.is_requested()) {
                let seed = Rng::derive(bot.seed, job.round.into());
                let mut ready = Ok(());
                if round.replace(job.round) != Some(job.round) {
                    levels.clear();
                    ready = own.new_game(seed, &job.stop);
                }
                let player = match job.level {
                    None => &mut own,
                    Some(level) => {
                        levels.entry(level).or_insert_with(|| built_in_player(level, &start, seed))
                    }
                };
                let result = ready.and_then(|()| player.choose(&job.game, &job.clock, &job.stop));
                job.answer.send(result).ok();
                owner.unpark();
            }
        });
        Thinker { jobs, greeting, stop_greeting }
    }

    /// Whether the bot has started and can play under the rules. This is given once.
    pub(super) fn take_greeting(&self) -> Option<Result<(), Forfeit>> {
        self.greeting.try_recv().ok()
    }

    /// Starts to look for the mover's move.
    pub(super) fn search(&self, replica: &Replica, now: Moment) -> Search {
        let mut clock = replica.clock(now);
        let mut level = None;
        if let Some(mover) = replica.mover() {
            let left = clock.left(mover).unwrap_or_default();
            clock.charge(mover, MOVE_OVERHEAD.min(left / 2));
            level = replica.room.strength_at(mover);
        }
        let round = replica.room.round;
        let game = replica.game.clone();
        let moves = game.moves().to_vec();
        let stop = Stop::new();
        let (sender, answer) = mpsc::channel();
        self.jobs.send(Job { round, game, clock, level, stop: stop.clone(), answer: sender }).ok();
        Search { round, moves, stop, answer, result: None }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.stop_greeting.request();
    }
}

impl Search {
    /// Whether its turn is still the one to play. The number of moves alone would not show a
    /// takeback that was missed.
    pub(super) fn is_for(&self, replica: &Replica) -> bool {
        replica.is_ours_to_move()
            && self.round == replica.room.round
            && self.moves == replica.game.moves()
    }

    /// The bot's answer, once it has come.
    pub(super) fn result(&mut self) -> Option<Result<AnyMove, Forfeit>> {
        if self.result.is_none() {
            self.result = self.answer.try_recv().ok();
        }
        self.result.clone()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop.request();
    }
}
