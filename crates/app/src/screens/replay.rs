//! Stepping through a game.

use starboard_catalog::{Options, Record, words};
use starboard_library::Summary;
use starboard_play::Moment;

use super::analysis::AnalysisScreen;
use super::lists::{card, replay};
use super::{GameScreen, move_list};
use crate::address::Address;
use crate::context::Context;
use crate::controller::{Controller, Next};
use crate::files::{self, Destination};
use crate::view::{self, Action, Board, BoardStyle, Card, FilePurpose, Group, Screen};
use crate::{Command, Error, GameKey, Seek, StudyAction};

pub(crate) struct ReplayScreen {
    record: Record,
    card: Card,
    ply: usize,
    shows_threats: bool,
}

impl ReplayScreen {
    /// At the last position.
    fn new(key: GameKey, record: Record, summary: Summary) -> ReplayScreen {
        let card = card(key, &record, summary, replay(key));
        ReplayScreen { card, ply: record.moves(), record, shows_threats: false }
    }

    /// For a game that is in no list.
    pub(super) fn unlisted(record: Record, context: &Context) -> ReplayScreen {
        let summary = Summary::of(&record, &context.now.wall);
        ReplayScreen::new(GameKey::Unstored, record, summary)
    }

    pub(crate) fn of_key(key: GameKey, context: &Context) -> Result<ReplayScreen, Error> {
        match key {
            GameKey::Stored(id) => {
                let game = context.store.library.game(id)?;
                let summary = game.summary(context.now.wall.time_zone());
                Ok(ReplayScreen::new(key, game.record, summary))
            }
            GameKey::OfThisRun(index) if index < context.this_run.len() => {
                let (record, ended) = &context.this_run[index];
                Ok(ReplayScreen::new(GameKey::Unstored, record.clone(), Summary::of(record, ended)))
            }
            _ => Err(Error::because("there is no such game")),
        }
    }

    /// The same game at `ply`, if one is given.
    pub(super) fn at(mut self, ply: Option<usize>) -> Result<ReplayScreen, Error> {
        self.seek(ply.map_or(Seek::End, Seek::Ply))?;
        Ok(self)
    }

    fn shared(&self) -> Address {
        Address::holding("replay", &self.record).with("ply", self.ply)
    }

    fn seek(&mut self, seek: Seek) -> Result<(), Error> {
        self.ply = seek.destination(self.ply, self.card.plies)?;
        Ok(())
    }

    /// The game as far as it is shown.
    fn shown(&self) -> Record {
        let mut record = self.record.clone();
        record.truncate(self.ply);
        record
    }
}

impl Controller for ReplayScreen {
    fn update(&mut self, command: Command, context: &mut Context) -> Result<Next, Error> {
        match command {
            Command::Seek(seek) => self.seek(seek)?,
            Command::Save { path, replace } => {
                let destination = Destination::of_game(path, replace, &self.record);
                files::save_game(self.shown(), BoardStyle::default(), destination, context)?;
            }
            Command::Do(StudyAction::Threats) => self.shows_threats = !self.shows_threats,
            Command::Do(StudyAction::PlayOn) => {
                return Ok(Next::root(GameScreen::playing_on(self.shown(), context)?));
            }
            Command::Do(action @ (StudyAction::Analyse | StudyAction::Review)) => {
                return Ok(Next::push(AnalysisScreen::of_game(
                    self.record.clone(),
                    self.ply,
                    action,
                    context,
                )?));
            }
            other => return Ok(Next::Pass(other)),
        }
        Ok(Next::Stay)
    }

    fn address(&self, _: &Context) -> Address {
        match self.card.key {
            GameKey::Stored(id) => Address::new("replay").with("id", id).with("ply", self.ply),
            _ => self.shared(),
        }
    }

    fn link(&self, _: &Context) -> Option<Address> {
        Some(self.shared())
    }

    fn view(&self, _: &Context, _: Moment) -> Screen {
        let shown = self.shown();
        let game = shown.history();
        Screen::Replay(Box::new(view::Replay {
            card: self.card.clone(),
            headline: words::status(game.position(), shown.status()),
            board: Board::still(game, BoardStyle::default()).with_threats(self.shows_threats),
            ply: self.ply,
            opening: starboard_study::opening(&self.card.board.game),
            moves: move_list(&self.card.board.game, &Options::default()),
        }))
    }

    fn actions(&self, _: &Context) -> Vec<Action> {
        let mut actions = Vec::from(Action::steps(self.ply > 0, self.ply < self.card.plies));
        actions.extend([
            Action::new("play-on", "Play on from here", Command::Do(StudyAction::PlayOn)).primary(),
            Action::study(StudyAction::Review).group(Group::Secondary),
            Action::study(StudyAction::Analyse).group(Group::Secondary),
        ]);
        let position = self.card.board.game.positions()[self.ply];
        let threats = Action::threats(&position, self.shows_threats);
        actions.extend(threats.map(|action| action.group(Group::Secondary)));
        actions.extend(Action::saving(FilePurpose::SaveGame, position.full_fen()));
        actions.push(Action::back());
        actions
    }
}
