//! One game and its players.

use starboard_catalog::{AnyMove, AnyPosition, Options, Record, words};
use starboard_game::internal::{counted, printable};
use starboard_game::{Game, History, Outcome, Reason, Seat, Status};

use crate::{Refusal, Setup, Who};

pub(crate) struct Session {
    setup: Setup,
    pub(crate) game: History<AnyPosition>,
    seats: Vec<Who>,
    /// A result that the moves do not show.
    declared: Option<Outcome>,
    /// Whether the game has changed since it was begun, loaded or saved.
    pub(crate) unsaved: bool,
}

impl Session {
    pub(crate) fn new(setup: Setup) -> Result<Session, Refusal> {
        let count = setup.game.start().seats();
        if let Some(index) =
            setup.seats.iter().rposition(Option::is_some).filter(|&i| i >= count.into())
        {
            return Err(Refusal::NoSuchSeat(count, index + 1));
        }
        let free = setup.seats.iter().position(Option::is_none);
        let has_person = setup.seats.iter().flatten().any(Who::is_human);
        let who = |seat: Seat| match &setup.seats[seat.index()] {
            Some(who) => who.clone(),
            None if seat == Seat::FIRST || (!has_person && free == Some(seat.index())) => {
                Who::Human(None)
            }
            None => Who::Level(Who::USUAL_LEVEL),
        };
        let seats = Seat::all(count).map(who).collect();
        Ok(Session { game: setup.game.clone(), seats, declared: None, unsaved: false, setup })
    }

    /// The same players, at the end of `record`. Another game would begin where the record does.
    pub(crate) fn continuing(&self, record: &Record) -> Result<Session, Refusal> {
        let game = record.history();
        let mut setup = Setup { game: game.clone(), ..self.setup.clone() };
        setup.game.truncate(0);
        if setup.options.check(game.start().kind()).is_err() {
            setup.options = Options::default();
        }
        setup.seats[game.start().seats().into()..].fill(None);
        let declared = record.status().outcome().filter(|_| record.status() != game.status());
        Ok(Session { game, declared, ..Session::new(setup)? })
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn options(&self) -> &Options {
        &self.setup.options
    }

    pub(crate) fn who(&self, seat: Seat) -> &Who {
        &self.seats[seat.index()]
    }

    pub(crate) fn label(&self, seat: Seat) -> String {
        self.who(seat).label(self.game.start().seat_name(seat))
    }

    pub(crate) fn status(&self) -> Status {
        self.declared.map_or(self.game.status(), Status::Over)
    }

    pub(crate) fn result(&self, outcome: Outcome) -> String {
        words::outcome(outcome, |seat| self.label(seat))
    }

    /// The seat to move, if it is a person's.
    pub(crate) fn person_to_move(&self) -> Result<Seat, Refusal> {
        match self.status() {
            Status::Over(_) => Err(Refusal::GameOver),
            Status::ToMove(seat) if self.who(seat).is_human() => Ok(seat),
            Status::ToMove(seat) => Err(Refusal::NotYourTurn(self.label(seat))),
        }
    }

    /// Plays `m`, and tells of it.
    pub(crate) fn play(&mut self, m: AnyMove) -> Result<String, Refusal> {
        let seat = self.status().to_move().ok_or(Refusal::GameOver)?;
        let deed = self.game.position().narrate(m, self.options());
        self.game.play(m)?;
        self.unsaved = true;
        Ok(format!("{} {deed}.", self.label(seat)))
    }

    pub(crate) fn resign(&mut self) -> Result<String, Refusal> {
        let seat = self.person_to_move()?;
        self.declared =
            Some(Outcome::win(self.game.position().winner_if_resigned(seat), Reason::Resignation));
        self.unsaved = true;
        Ok(format!("{} resigns.", self.label(seat)))
    }

    pub(crate) fn undo(&mut self) -> Result<String, Refusal> {
        if self.declared.take().is_some() {
            self.unsaved = true;
            return Ok("The result is taken back, and the game goes on.".into());
        }
        let played = self.game.moves().len();
        let is_persons_turn = |position: &AnyPosition| {
            position.status().to_move().is_some_and(|seat| self.who(seat).is_human())
        };
        let earlier = &self.game.positions()[..played];
        let plies = earlier.iter().rposition(is_persons_turn).ok_or(Refusal::NothingToUndo)?;
        self.game.truncate(plies);
        self.unsaved = true;
        Ok(format!("Took back {}.", counted((played - plies) as u64, "move")))
    }

    pub(crate) fn record(&self) -> Record {
        let mut record = Record::of(&self.game);
        for seat in Seat::all(self.game.start().seats()) {
            record.set_player(seat, &self.who(seat).name().unwrap_or_else(|| "Human".into()));
        }
        if let Some(outcome) = self.declared {
            record.declare(outcome);
        }
        record
    }

    /// A shell command that goes on from here with the same rules and players.
    pub(crate) fn resume_command(&self) -> String {
        let kind = self.game.start().kind();
        let mut words = vec![format!("starboard play {kind}")];
        words.extend(starboard_catalog::arguments(&self.record(), self.options()));
        words.extend(Seat::all(self.game.start().seats()).map(|seat| match self.who(seat) {
            Who::Human(None) => format!("--p{seat} human"),
            Who::Human(Some(name)) => {
                format!("--p{seat} 'human:{}'", printable(name).replace('\'', r"'\''"))
            }
            Who::Level(level) => format!("--p{seat} level:{level}"),
        }));
        words.join(" ")
    }
}
