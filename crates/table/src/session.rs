//! One game, with its players and its clock.

use std::time::{Duration, Instant};

use starboard_catalog::{AnyMove, AnyPosition, Assistance, Clock, Options, Record, Who, words};
use starboard_game::internal::counted;
use starboard_game::{Game, History, Outcome, Reason, Seat, Status};
use starboard_library::{Entry, Progress, Shelf, Ticket, new_record_tags};

use crate::gestures::Pointer;
use crate::view::Stage;
use crate::{Preset, Refusal, Setup};

pub(crate) struct Session {
    /// How another game like it would begin.
    pub(crate) setup: Setup,
    pub(crate) record: Record,
    /// The record's main line.
    pub(crate) game: History<AnyPosition>,
    pub(crate) players: Vec<Who>,
    pub(crate) clock: Clock,
    pub(crate) stage: Stage,
    pub(crate) pointer: Pointer,
    pub(crate) ticket: Option<Ticket>,
    /// The moves taken back, the next to redo last.
    undone: Vec<AnyMove>,
}

impl Session {
    pub(crate) fn new(setup: Setup) -> Result<Session, Refusal> {
        let mut record = Record::of(&setup.game);
        new_record_tags(&mut record);
        record.set_players(&setup.players()?);
        record.set_time_controls(setup.preset.times);
        Ok(Session::fresh(record, setup))
    }

    /// A game that is new to the library. One that does not begin at the usual start is assisted.
    fn fresh(mut record: Record, setup: Setup) -> Session {
        record.clear_assistance();
        let is_set_up = record.is_set_up() || record.moves() > 0;
        let mut session = Session::of(record, setup);
        if is_set_up {
            session.assist(Assistance::SetUp);
        }
        session
    }

    /// Only a person can be helped.
    pub(crate) fn assist(&mut self, help: Assistance) {
        if self.players.iter().any(Who::is_human) {
            self.record.assist(help);
        }
    }

    /// A new game that goes on from `record`. `usual` supplies whatever the record leaves out.
    pub(crate) fn from_record(mut record: Record, usual: &Preset) -> Session {
        if !record.names_players() {
            record.set_players(&usual.seated(record.start().seats()));
            if !record.clock().is_timed() {
                record.set_time_controls(usual.times);
            }
        }
        // A record cannot bring another program with it.
        let present = |who| {
            if matches!(&who, Who::Program(name) if usual.bot(name).is_none()) {
                Who::Level(Who::USUAL_LEVEL)
            } else {
                who
            }
        };
        record.set_players(&record.players().into_iter().map(present).collect::<Vec<_>>());
        new_record_tags(&mut record);
        let fits = usual.options.check(record.start().kind()).is_ok();
        let options = if fits { usual.options.clone() } else { Options::default() };
        let setup = setup_of(&record, Preset { options, ..usual.clone() });
        Session::fresh(record, setup)
    }

    /// A stored game, as it was left.
    pub(crate) fn resumed(entry: Entry) -> Session {
        let (ticket, progress) = (entry.ticket(), entry.progress.unwrap_or_default());
        let options = Options {
            zero_based: progress.zero_based,
            white_starts: progress.white_starts.and_then(|way| way.parse().ok()),
            ..Options::default()
        };
        let bots =
            progress.bots.into_iter().filter_map(|bot| serde_json::from_value(bot).ok()).collect();
        let setup = setup_of(
            &entry.record,
            Preset { seed: progress.seed, options, bots, ..Preset::default() },
        );
        let mut session = Session { ticket: Some(ticket), ..Session::of(entry.record, setup) };
        for (seat, left) in Seat::all(4).zip(progress.clocks) {
            session.clock.set_left(seat, Duration::from_millis(left.unwrap_or(0)));
        }
        session.stage =
            if session.stage == Stage::ReadyToStart { Stage::Paused } else { Stage::Over };
        if session.stage == Stage::Paused && session.record.is_set_up() {
            session.assist(Assistance::SetUp);
        }
        session
    }

    fn of(record: Record, setup: Setup) -> Session {
        let players = record.players();
        let near = Seat::all(4).zip(&players).find(|(_, who)| who.is_human());
        Session {
            setup,
            game: record.history(),
            clock: record.clock(),
            // A game that was over before it came here was not played here, and does not count.
            stage: if record.status().to_move().is_some() {
                Stage::ReadyToStart
            } else {
                Stage::PutAway
            },
            pointer: Pointer::facing(record.start(), near.map_or(Seat::FIRST, |(seat, _)| seat)),
            ticket: None,
            undone: Vec::new(),
            players,
            record,
        }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.setup.preset.options
    }

    pub(crate) fn label(&self, seat: Seat) -> String {
        self.players[seat.index()].label(self.game.start().seat_name(seat))
    }

    pub(crate) fn status(&self) -> Status {
        self.record.declared().map_or(self.game.status(), Status::Over)
    }

    pub(crate) fn result(&self) -> Option<String> {
        Some(words::outcome(self.status().outcome()?, |seat| self.label(seat)))
    }

    /// The seat to move in a running game.
    pub(crate) fn mover(&self) -> Result<Seat, Refusal> {
        match self.stage {
            Stage::Initializing | Stage::ReadyToStart => Err(Refusal::NotBegun),
            Stage::Paused => Err(Refusal::Paused),
            Stage::Running | Stage::Over | Stage::PutAway => {
                self.status().to_move().ok_or(Refusal::GameOver)
            }
        }
    }

    /// That seat, if it is a person's.
    pub(crate) fn person_to_move(&self) -> Result<Seat, Refusal> {
        let seat = self.mover()?;
        let is_person = self.players[seat.index()].is_human();
        if is_person { Ok(seat) } else { Err(Refusal::NotYourTurn(self.label(seat))) }
    }

    /// Sets the game running from the position on the board, unless that ends it.
    pub(crate) fn run(&mut self, now: Instant) {
        let mover = self.status().to_move();
        self.stage = if mover.is_some() { Stage::Running } else { Stage::Over };
        self.clock.run(mover, now);
    }

    pub(crate) fn pause(&mut self, now: Instant) {
        self.stage = Stage::Paused;
        self.clock.run(None, now);
    }

    /// Plays `m`, and tells of it.
    pub(crate) fn play(&mut self, m: AnyMove, now: Instant) -> Result<String, Refusal> {
        let (seat, deed) = (self.mover()?, self.game.position().narrate(m, self.options()));
        self.game.play(m)?;
        self.record.push(m, self.clock.end_move(seat, now));
        self.undone.clear();
        Ok(format!("{} {deed}.", self.label(seat)))
    }

    /// Ends the game against `seat`.
    pub(crate) fn lose(&mut self, seat: Seat, reason: Reason) {
        self.record.declare(Outcome::win(self.game.position().winner_if_resigned(seat), reason));
        self.undone.clear();
    }

    /// A lone person may also resign while an engine thinks.
    pub(crate) fn resign(&mut self) -> Result<String, Refusal> {
        let mut people = Seat::all(4).zip(&self.players).filter(|(_, who)| who.is_human());
        let seat = match (self.person_to_move(), people.next(), people.next()) {
            (Err(Refusal::NotYourTurn(_)), Some((seat, _)), None) => seat,
            (mover, ..) => mover?,
        };
        self.lose(seat, Reason::Resignation);
        Ok(format!("{} resigns.", self.label(seat)))
    }

    fn is_persons_turn(&self, position: &AnyPosition) -> bool {
        position.status().to_move().is_some_and(|seat| self.players[seat.index()].is_human())
    }

    /// The moves that would be left after an undo.
    pub(crate) fn undo_point(&self) -> Result<usize, Refusal> {
        let played = self.game.moves().len();
        match (self.stage, self.record.declared().map(Outcome::reason)) {
            (Stage::Over, Some(Reason::Time)) => {
                Err(Refusal::because("a loss on time cannot be taken back"))
            }
            (Stage::Over, Some(_)) => Ok(played),
            (Stage::PutAway, _) => Err(Refusal::GameOver),
            (Stage::Over | Stage::Running, _) => {
                let earlier =
                    self.game.positions()[..played].iter().rposition(|p| self.is_persons_turn(p));
                earlier.ok_or_else(|| Refusal::because("there is no move of yours to take back"))
            }
            _ => self.mover().map(|_| played),
        }
    }

    /// The clocks keep their times.
    pub(crate) fn undo(&mut self) -> Result<String, Refusal> {
        let (plies, played) = (self.undo_point()?, self.game.moves().len());
        self.assist(Assistance::Undo);
        if self.record.reopen() {
            return Ok("The result is taken back, and the game goes on.".into());
        }
        self.undone.extend(self.game.moves()[plies..].iter().rev());
        self.game.truncate(plies);
        self.record.truncate(plies);
        Ok(format!("Took back {}.", counted((played - plies) as u64, "move")))
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.stage == Stage::Running && !self.undone.is_empty()
    }

    pub(crate) fn redo(&mut self, now: Instant) -> Result<String, Refusal> {
        self.mover()?;
        let mut count = 0;
        while let Some(m) = self.undone.pop() {
            let left = self.clock.left(self.mover()?, now);
            self.game.play(m)?;
            self.record.push(m, left);
            count += 1;
            if self.is_persons_turn(self.game.position()) {
                break;
            }
        }
        match count {
            0 => Err(Refusal::because("there is no move to redo")),
            _ => Ok(format!("Played {} again.", counted(count, "move"))),
        }
    }

    /// Where the library should have it. A game at the usual start is not worth continuing.
    pub(crate) fn shelf(&self) -> Option<Shelf> {
        let is_untouched =
            self.game.moves().is_empty() && *self.game.start() == self.game.start().initial();
        match self.stage {
            Stage::Over => Some(Shelf::Unanswered),
            Stage::PutAway => None,
            _ => (self.ticket.is_some() || !is_untouched).then_some(Shelf::Unfinished),
        }
    }

    pub(crate) fn progress(&self, now: Instant) -> Progress {
        let left = |seat| self.clock.left(seat, now).map(|left| left.as_millis() as u64);
        Progress {
            bots: self
                .setup
                .preset
                .bots
                .iter()
                .filter_map(|bot| serde_json::to_value(bot).ok())
                .collect(),
            seed: self.setup.preset.seed,
            zero_based: self.options().zero_based,
            white_starts: self.options().white_starts.map(|way| way.to_string()),
            clocks: Seat::all(self.game.start().seats()).map(left).collect(),
        }
    }
}

/// A game that begins where `record` does, with its players.
fn setup_of(record: &Record, rest: Preset) -> Setup {
    let (mut game, mut players) = (record.history(), record.players().into_iter());
    game.truncate(0);
    let seats = std::array::from_fn(|_| players.next());
    Setup { game, preset: Preset { seats, times: record.clock().controls(), ..rest } }
}
