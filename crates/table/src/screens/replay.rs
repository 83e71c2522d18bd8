//! Stepping through a game.

use starboard_catalog::{Options, Record, words};
use starboard_library::Summary;

use super::lists::card;
use super::move_list;
use crate::session::Session;
use crate::table::State;
use crate::view::{self, Board, Card};
use crate::{GameKey, Refusal, Seek, Table};

pub(crate) struct Replaying {
    record: Record,
    card: Card,
    ply: usize,
}

impl Replaying {
    /// At the last position.
    pub(crate) fn new(key: GameKey, record: Record, summary: Summary) -> Replaying {
        Replaying { card: card(key, &record, summary), ply: record.moves(), record }
    }

    pub(crate) fn seek(&mut self, seek: Seek) -> Result<(), Refusal> {
        let ply = match seek {
            Seek::Start => Some(0),
            Seek::Previous => self.ply.checked_sub(1),
            Seek::Next => Some(self.ply + 1),
            Seek::End => Some(self.card.plies),
            Seek::Ply(ply) => Some(ply),
            Seek::Node(_) | Seek::Variation => {
                return Err(Refusal::because("a replay has no variations"));
            }
        };
        match ply {
            None => return Err(Refusal::because("this is the start of the game")),
            Some(ply) if ply > self.card.plies => {
                return Err(Refusal::because("that is past the end of the game"));
            }
            Some(ply) => self.ply = ply,
        }
        Ok(())
    }

    /// The game as far as it is shown.
    pub(crate) fn shown(&self) -> Record {
        let mut record = self.record.clone();
        record.truncate(self.ply);
        record
    }

    /// The whole game, and the ply on show.
    pub(crate) fn whole(&self) -> (Record, usize) {
        (self.record.clone(), self.ply)
    }

    pub(crate) fn view(&self) -> view::Replay {
        let (shown, options) = (self.shown(), Options::default());
        let game = shown.history();
        view::Replay {
            card: self.card.clone(),
            headline: words::status(game.position(), shown.status()),
            board: Board::still(game, options.diagram()),
            ply: self.ply,
            opening: starboard_study::opening(&self.card.board.game),
            moves: move_list(&self.card.board.game, &options),
        }
    }
}

impl Table {
    pub(crate) fn replaying(&mut self) -> Result<&mut Replaying, Refusal> {
        match &mut self.state {
            State::Replay(replay) => Ok(replay),
            _ => Err(Refusal::because("no game is being replayed")),
        }
    }

    pub(crate) fn replay(&mut self, key: GameKey) -> Result<(), Refusal> {
        let (record, summary) = match key {
            GameKey::Stored(id) => {
                self.keeper.library.game(id).map(|game| (game.record.clone(), game.summary()))?
            }
            GameKey::OfThisRun(index) => {
                let record =
                    self.this_run.get(index).ok_or(Refusal::because("there is no such game"))?;
                (record.clone(), Summary::of(record))
            }
            GameKey::Latest(_) | GameKey::Unstored => {
                let record = &self.playing.as_ref().ok_or(Refusal::NoGame)?.session.record;
                (record.clone(), Summary::of(record))
            }
        };
        self.go_to(State::Replay(Box::new(Replaying::new(key, record, summary))));
        Ok(())
    }

    pub(crate) fn play_on(&mut self) -> Result<(), Refusal> {
        let record = self.replaying()?.shown();
        self.play_on_from(record)
    }

    pub(crate) fn play_on_from(&mut self, mut record: Record) -> Result<(), Refusal> {
        let lost_on_time =
            record.declared().is_some_and(|end| end.reason() == starboard_game::Reason::Time);
        record.reopen();
        if record.status().to_move().is_none() {
            return Err(Refusal::because("the game is over here; step back to play on"));
        } else if lost_on_time {
            record.set_time_controls([None; 4]);
        }
        self.bring(Session::from_record(record, &self.usual()));
        self.begin_unless_timed();
        Ok(())
    }
}
