//! One game, with its record and its clocks.

use std::time::Duration;

use starboard_catalog::{AnyMove, AnyPosition, Assistance, Clock, PlayerKind, Record, words};
use starboard_game::{Game, History, Outcome, Reason, Seat, Status};

use crate::{Action, Error, Event, Moment};

/// What a session allows besides moving and resigning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// Whether moves may be taken back.
    pub undo: bool,
    /// Whether a seat may take a hint.
    pub hints: bool,
    /// Whether the clocks may be stopped.
    pub pause: bool,
    /// Whether a seat loses as soon as its clock reads zero. A referee allows a margin instead, and
    /// calls [`Session::forfeit`] when that has passed too.
    pub flag_falls: bool,
    /// Whether the clocks wait until every seat has made its first move.
    pub first_moves_are_free: bool,
}

impl Policy {
    /// For people at one device.
    pub const CASUAL: Policy = Policy {
        undo: true,
        hints: true,
        pause: true,
        flag_falls: true,
        first_moves_are_free: false,
    };
    /// For bots under a referee.
    pub const REFEREED: Policy = Policy {
        undo: false,
        hints: false,
        pause: false,
        flag_falls: false,
        first_moves_are_free: false,
    };
    /// For a server, which takes a move back only when everyone has agreed.
    pub const ONLINE: Policy = Policy {
        undo: true,
        hints: false,
        pause: false,
        flag_falls: false,
        first_moves_are_free: true,
    };
}

/// Whether `seat` has made a move in `game`.
pub fn has_moved(game: &History<AnyPosition>, seat: Seat) -> bool {
    let earlier = &game.positions()[..game.moves().len()];
    earlier.iter().any(|position| position.status().to_move() == Some(seat))
}

/// Whether every seat has made a move in `game`.
pub fn has_everyone_moved(game: &History<AnyPosition>) -> bool {
    Seat::all(game.start().seats()).all(|seat| has_moved(game, seat))
}

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The board is set up, and no clock has run.
    Ready,
    /// It is being played.
    Running,
    /// It waits, with the clocks stopped.
    Paused,
    /// It has a result.
    Over,
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) record: Record,
    /// The record's main line.
    pub(crate) game: History<AnyPosition>,
    pub(crate) players: Vec<PlayerKind>,
    pub(crate) policy: Policy,
    pub(crate) phase: Phase,
    /// Each seat's time. The running clock has yet to be charged for its present turn.
    pub(crate) clock: Clock,
    /// The seat whose clock runs, and since when.
    running: Option<(Seat, Moment)>,
    /// The moves taken back, with the next to redo last.
    pub(crate) undone: Vec<AnyMove>,
}

impl Session {
    /// A game that goes on from the end of `record`, with the players and clocks that it gives.
    pub fn new(record: Record, policy: Policy) -> Session {
        let mut session = Session {
            game: record.history(),
            players: record.players(),
            clock: record.clock(),
            record,
            policy,
            phase: Phase::Ready,
            running: None,
            undone: Vec::new(),
        };
        if session.status().to_move().is_none() {
            session.phase = Phase::Over;
        }
        session
    }

    /// A game that was interrupted. `left` has each seat's time, where that is later than the
    /// record's.
    pub fn resume(
        record: Record,
        left: impl IntoIterator<Item = Duration>,
        policy: Policy,
    ) -> Session {
        let mut session = Session::new(record, policy);
        for (seat, left) in Seat::all(4).zip(left) {
            session.clock.set_left(seat, left);
        }
        if session.phase == Phase::Ready {
            session.phase = Phase::Paused;
        }
        session
    }

    /// Carries out what `seat` does at `now`. A refused action changes nothing.
    ///
    /// If the mover's time has run out by then, the game ends and the action is too late.
    pub fn apply(&mut self, seat: Seat, action: Action, now: Moment) -> Result<Vec<Event>, Error> {
        if seat.index() >= self.players.len() {
            return Err(Error::NoSuchSeat);
        }
        let flag_fall = self.tick(now);
        if !flag_fall.is_empty() {
            return Ok(flag_fall);
        }
        let event = match action {
            Action::Start => self.start()?,
            Action::Pause => self.pause()?,
            Action::Move(m) => self.play(seat, m, now)?,
            Action::Undo => self.undo(seat)?,
            Action::Redo => self.redo(now)?,
            Action::Hint => self.take_hint(seat)?,
            Action::Resign => {
                self.mover()?;
                return Ok(self.forfeit(&[seat], Reason::Resignation, now));
            }
        };
        Ok(self.conclude(vec![event], now))
    }

    /// Lets time pass, and ends the game of a seat whose time has run out.
    pub fn tick(&mut self, now: Moment) -> Vec<Event> {
        match self.running_clock(now) {
            Some((seat, Duration::ZERO)) if self.policy.flag_falls => {
                self.forfeit(&[seat], Reason::Time, now)
            }
            _ => Vec::new(),
        }
    }

    /// Ends the game against `losers`. If every seat is among them, it is recorded as a draw.
    pub fn forfeit(&mut self, losers: &[Seat], reason: Reason, now: Moment) -> Vec<Event> {
        let Some(&first) = losers.first() else { return Vec::new() };
        let position = self.game.position();
        // The win goes to whoever a resignation would give it to, unless that seat has lost too.
        let mut candidates =
            std::iter::once(position.winner_if_resigned(first)).chain(Seat::all(position.seats()));
        self.record.declare(match candidates.find(|seat| !losers.contains(seat)) {
            Some(winner) => Outcome::win(winner, reason),
            None => Outcome::draw(reason),
        });
        self.undone.clear();
        self.conclude(losers.iter().map(|&seat| Event::Lost { seat, reason }).collect(), now)
    }

    /// Ends the game in a draw that the moves do not show.
    pub fn declare_draw(&mut self, reason: Reason, now: Moment) -> Vec<Event> {
        self.record.declare(Outcome::draw(reason));
        self.conclude(Vec::new(), now)
    }

    /// Charges the running clock nothing for `time` that the host has taken.
    pub fn excuse(&mut self, time: Duration) {
        if let Some((_, since)) = &mut self.running {
            *since += time;
        }
    }

    /// Marks the game as assisted, if a person is playing in it.
    pub fn assist(&mut self, help: Assistance) {
        if self.players.iter().any(PlayerKind::is_human) {
            self.record.assist(help);
        }
    }

    fn start(&mut self) -> Result<Event, Error> {
        let event = match self.phase {
            Phase::Ready => Event::Started,
            Phase::Paused => Event::Resumed,
            Phase::Running => return Err(Error::Running),
            Phase::Over => return Err(Error::GameOver),
        };
        self.phase = Phase::Running;
        Ok(event)
    }

    fn pause(&mut self) -> Result<Event, Error> {
        if !self.policy.pause {
            return Err(Error::NotAllowed);
        }
        self.mover()?;
        self.phase = Phase::Paused;
        Ok(Event::Paused)
    }

    fn play(&mut self, seat: Seat, m: AnyMove, now: Moment) -> Result<Event, Error> {
        self.check_turn(seat)?;
        self.game.play(m)?;
        // A move that was free earns no increment.
        let increment = self.running.map_or(Duration::ZERO, |_| self.clock.increment(seat));
        self.stop_clock(now);
        let left = self.clock.left(seat).map(|left| left.saturating_add(increment));
        self.clock.set_left(seat, left.unwrap_or_default());
        self.record.push(m, left);
        self.undone.clear();
        Ok(Event::Moved { seat, m, left })
    }

    fn take_hint(&mut self, seat: Seat) -> Result<Event, Error> {
        if !self.policy.hints {
            return Err(Error::NotAllowed);
        }
        self.check_turn(seat)?;
        self.assist(Assistance::Hint);
        Ok(Event::HintTaken { seat })
    }

    /// Brings the phase and the clocks into line with a change. Returns its `events`, followed by
    /// [`Event::Ended`] if it has ended the game.
    fn conclude(&mut self, mut events: Vec<Event>, now: Moment) -> Vec<Event> {
        self.stop_clock(now);
        match self.status() {
            Status::Over(outcome) => {
                self.phase = Phase::Over;
                events.push(Event::Ended(outcome));
            }
            Status::ToMove(_) if self.phase == Phase::Paused => {}
            Status::ToMove(seat) => {
                self.phase = Phase::Running;
                let is_free = self.policy.first_moves_are_free && !has_everyone_moved(&self.game);
                self.running = (!is_free).then_some((seat, now));
            }
        }
        events
    }

    fn stop_clock(&mut self, now: Moment) {
        self.clock = self.clock(now);
        self.running = None;
    }

    fn check_turn(&self, seat: Seat) -> Result<(), Error> {
        let mover = self.mover()?;
        if mover == seat { Ok(()) } else { Err(Error::NotYourTurn(self.label(mover))) }
    }

    /// The game as it would be stored.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record, for adding tags and comments. Its moves and its result must be left alone.
    pub fn annotate(&mut self) -> &mut Record {
        &mut self.record
    }

    /// Ends the session, and gives its record.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// The moves and positions so far.
    pub fn game(&self) -> &History<AnyPosition> {
        &self.game
    }

    /// Who is in each seat.
    pub fn players(&self) -> &[PlayerKind] {
        &self.players
    }

    /// How far the game has got.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        self.record.declared().map_or(self.game.status(), Status::Over)
    }

    /// The seat to move in a running game, or else why nobody may move.
    pub fn mover(&self) -> Result<Seat, Error> {
        match self.phase {
            Phase::Ready => Err(Error::NotBegun),
            Phase::Paused => Err(Error::Paused),
            Phase::Running | Phase::Over => self.status().to_move().ok_or(Error::GameOver),
        }
    }

    /// The seat to move if it is a person's, or else why no person may move.
    pub fn person_to_move(&self) -> Result<Seat, Error> {
        let seat = self.mover()?;
        if self.players[seat.index()].is_human() {
            Ok(seat)
        } else {
            Err(Error::NotYourTurn(self.label(seat)))
        }
    }

    /// Every seat's time at `now`.
    pub fn clock(&self, now: Moment) -> Clock {
        let mut clock = self.clock.clone();
        if let Some((seat, since)) = self.running {
            clock.charge(seat, now.saturating_sub(since));
        }
        clock
    }

    /// Whether any seat has a limit on its time.
    pub fn is_timed(&self) -> bool {
        self.clock.is_timed()
    }

    /// The seat whose time is running out, and what it has left.
    pub fn running_clock(&self, now: Moment) -> Option<(Seat, Duration)> {
        let (seat, _) = self.running?;
        Some((seat, self.clock(now).left(seat)?))
    }

    /// A seat's colour, with its player's name if there is one: "Red (Ada)".
    pub fn label(&self, seat: Seat) -> String {
        self.players[seat.index()].label(self.game.start().seat_name(seat))
    }

    /// Who won and how, in words, once the game is over.
    pub fn result(&self) -> Option<String> {
        Some(words::outcome(self.status().outcome()?, |seat| self.label(seat)))
    }
}
