//! A game on the table, with the engines that play in it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use starboard_arena::{Forfeit, Player, Terms};
use starboard_catalog::{AnyMove, Who};
use starboard_game::internal::{Rng, printable};
use starboard_game::{Game, Outcome, Seat};
use starboard_study::{Assessor, Hint};

use super::{motion, move_list};
use crate::gestures::holdings;
use crate::job::Job;
use crate::session::Session;
use crate::table::FRAME;
use crate::view::{self, Board, Stage};

/// With less than this left, a clock shows tenths, and an engine waits for no piece.
const SCRAMBLE: Duration = Duration::from_secs(10);
/// A person would rather wait for a bot than win by forfeit.
const BOT_MARGIN: Duration = Duration::from_secs(10);
const RECENT_EVENTS: usize = 50;

pub(crate) enum Thought {
    Move(Result<AnyMove, Forfeit>),
    Hint(Option<Hint>),
}

pub(crate) struct Playing {
    pub(crate) session: Session,
    /// By seat. A job holds its player's lock, and lets go soon after it is stopped.
    engines: Vec<Option<Arc<Mutex<Player>>>>,
    job: Option<Job<Thought>>,
    /// The hint for this position, once one has been asked for.
    pub(crate) hint: Option<Hint>,
    /// When the piece that is on its way set off.
    pub(crate) moved_at: Option<Instant>,
    /// When the clocks were last stored.
    pub(crate) stored_at: Instant,
    /// Whether the library has the game as it stands.
    pub(crate) is_stored: bool,
    /// Whether its result is the last of this run's.
    pub(crate) is_listed: bool,
    recent: Vec<String>,
}

impl Playing {
    pub(crate) fn new(session: Session, now: Instant) -> Playing {
        let engine = |(index, who): (u64, &Who)| {
            let (start, preset) = (session.game.start(), &session.setup.preset);
            let terms = Terms { margin: BOT_MARGIN, ..Terms::default() };
            let mut player = match who {
                Who::Human(_) => return None,
                Who::Level(level) => Player::level(start, *level),
                Who::Program(name) => preset.bot(name).map_or_else(
                    || Player::level(start, Who::USUAL_LEVEL),
                    |bot| Player::new(bot, start, &terms),
                ),
            };
            player.reseed(Rng::derive(preset.seed, index));
            Some(Arc::new(Mutex::new(player)))
        };
        Playing {
            engines: (0..).zip(&session.players).map(engine).collect(),
            session,
            job: None,
            hint: None,
            moved_at: None,
            stored_at: now,
            is_stored: true,
            is_listed: false,
            recent: Vec::new(),
        }
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    /// Drops whatever was being thought about, and starts an engine that is to move.
    pub(crate) fn prompt_engine(&mut self) {
        let seat = self.session.mover().ok();
        self.hint = None;
        self.job = seat.and_then(|seat| {
            let player = self.engines[seat.index()].clone()?;
            let (game, clock) = (self.session.game.clone(), self.session.clock.clone());
            Some(Job::start(move |stop| {
                let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
                Thought::Move(player.choose(&game, &clock, stop))
            }))
        });
    }

    pub(crate) fn start_hint(&mut self) {
        let (game, options) = (self.session.game.clone(), self.session.options().clone());
        self.job = Some(Job::start(move |stop| {
            Thought::Hint(Hint::find(
                &game,
                &mut Assessor::new(game.start().kind()),
                &options,
                stop,
            ))
        }));
    }

    /// What has been found, once the last piece has landed.
    pub(crate) fn thought(&mut self, now: Instant) -> Option<Thought> {
        let is_hurried = self.session.clock.running(now).is_some_and(|(_, left)| left < SCRAMBLE);
        if motion(self.moved_at, now).is_some() && !is_hurried {
            None
        } else {
            Job::finished(&mut self.job)
        }
    }

    /// The hint's next step. The last one points at the move.
    pub(crate) fn tell_hint(&mut self) -> Option<String> {
        let (text, m) = self.hint.as_mut()?.tell();
        m.into_iter().for_each(|m| self.session.pointer.point_at(m));
        Some(text)
    }

    pub(crate) fn remember(&mut self, news: &[String]) {
        self.recent.extend_from_slice(news);
        self.recent.drain(..self.recent.len().saturating_sub(RECENT_EVENTS));
    }

    /// The time until a piece or a clock's face next changes.
    pub(crate) fn next_tick(&self, now: Instant) -> Option<Duration> {
        let for_clock = self.session.clock.running(now).map(|(_, left)| {
            let step = if left <= SCRAMBLE { 100 } else { 1000 };
            Duration::from_millis((left.as_millis() % step) as u64 + 1)
        });
        motion(self.moved_at, now).map(|_| FRAME).into_iter().chain(for_clock).min()
    }

    pub(crate) fn view(&self, now: Instant) -> view::Game {
        let session = &self.session;
        let (game, options, status) = (&session.game, session.options(), session.status());
        let (position, awaits_person) = (game.position(), session.person_to_move().is_ok());
        let (mut overlay, hand) = session.pointer.show(position, options, awaits_person);
        overlay.progress = motion(self.moved_at, now);
        let player = |(seat, who): (Seat, &Who)| {
            let (stock, placed) = holdings(game, seat, options);
            view::Player {
                seat,
                colour: position.seat_name(seat),
                marked_colour: position.seat_label(seat),
                name: who.name().map(|name| printable(&name)),
                clock: session.clock.left(seat, now),
                is_to_move: status.to_move() == Some(seat),
                stock,
                placed,
            }
        };
        let mover = status.to_move().map(|seat| session.label(seat)).unwrap_or_default();
        let winner = status.outcome().and_then(Outcome::winner);
        view::Game {
            title: position.title(),
            stage: session.stage,
            headline: session.result().unwrap_or_else(|| match session.stage {
                Stage::ReadyToStart => format!("Ready: {mover} begins"),
                Stage::Paused => format!("Paused: {mover} to move"),
                _ if awaits_person => format!("{mover} {}", position.duty().unwrap_or("to move")),
                _ => format!("{mover} is thinking"),
            }),
            awaits_person,
            is_victory: winner.is_some_and(|seat| session.players[seat.index()].is_human()),
            is_hinting: awaits_person && self.is_thinking(),
            board: Board { game: game.clone(), options: session.pointer.diagram(options), overlay },
            seats: Seat::all(position.seats()).zip(&session.players).map(player).collect(),
            hand,
            moves: move_list(game, options),
            opening: starboard_study::opening(game),
            can_undo: session.undo_point().is_ok(),
            can_redo: session.can_redo(),
            instructions: position.instructions(options),
            seed: self.engines.iter().any(Option::is_some).then_some(session.setup.preset.seed),
            id: session.ticket.map(|ticket| ticket.id).filter(|_| self.is_stored),
            recent: self.recent.clone(),
        }
    }
}
