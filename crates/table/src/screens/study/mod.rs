//! The study menu, and the commands that the screens behind it share.

mod analysis;
mod arranging;
mod course;
mod evaluation;
mod practice;
mod reviewing;
mod tree;

use std::path::PathBuf;

use starboard_catalog::{Assistance, GameKind, Options, Record};
use starboard_game::History;
use starboard_game::internal::counted;
use starboard_library::{Shelf, Topic};
use starboard_study::{FIRST_RATING, Length, Series};

pub(crate) use self::analysis::Analysing;
pub(crate) use self::arranging::Arranging;
use self::course::Course;
pub(crate) use self::practice::Practising;
use crate::table::State;
use crate::view::{Board, Offer, Subject};
use crate::{Command, Deed, GameKey, Place, Refusal, Study, Table};

impl Table {
    pub(super) fn subjects(&self) -> Result<Vec<Subject>, Refusal> {
        GameKind::ALL.into_iter().map(|kind| self.subject(kind)).collect()
    }

    fn subject(&self, kind: GameKind) -> Result<Subject, Refusal> {
        let library = &self.keeper.library;
        let offer =
            |label, about: String, study| Offer { label, about, command: Command::Study(study) };
        let waiting = |topic, noun| match library.missed(topic) {
            Ok(count @ 1..) => format!(" {} to come back.", counted(count.into(), noun)),
            _ => String::new(),
        };
        let standing = library.standing(Topic::Puzzles(kind))?;
        let rating = format!(
            "Rating {}, with {} of {} solved.",
            standing.rating.unwrap_or(FIRST_RATING),
            standing.solved,
            standing.tried
        );
        let mut offers = vec![
            offer("First lesson", "Learn the rules by playing them.".into(), Study::Lesson(kind)),
            offer(
                "Puzzles",
                rating + &waiting(Topic::Puzzles(kind), "mistake"),
                Study::Rated(kind),
            ),
            offer(
                "Daily puzzle",
                "The same for everyone, and hardest on Sunday.".into(),
                Study::Daily(kind),
            ),
            offer(
                "Analysis board",
                "Set up a position, and play both sides.".into(),
                Study::Board(kind),
            ),
        ];
        if kind == Topic::Drill.game() {
            offers.push(offer(
                "Opening drill",
                format!(
                    "Play openings without giving up the result.{}",
                    waiting(Topic::Drill, "line")
                ),
                Study::Drill,
            ));
        }
        if let Some(game) = library.latest(Some(kind), &Shelf::WITH_MOVES)? {
            offers.push(offer("Review last game", game.summary().pairing, Study::LastGame(kind)));
        }
        if let Some(last) = library.latest(Some(kind), &[Shelf::Analysis])? {
            offers.push(offer(
                "Last analysis",
                "The variations, as you left them.".into(),
                Study::Analysis(GameKey::Stored(last.id)),
            ));
            offers.push(Offer {
                label: "All analyses",
                about: "Every board that you have changed.".into(),
                command: Command::Show(Place::Analyses),
            });
        }
        Ok(Subject { title: kind.title(), board: Board::sample(kind), offers })
    }

    pub(crate) fn study(&mut self, study: Study) -> Result<(), Refusal> {
        let (library, seed) = (&self.keeper.library, self.preset.seed);
        let nothing = || Refusal::because("there is nothing to go back to yet");
        let course = match study {
            Study::Board(kind) => {
                return self.analyse(Record::of(&History::new(kind.start())), None).map(drop);
            }
            Study::Analysis(key) => {
                let GameKey::Stored(id) = key else { return Err(nothing()) };
                let entry = library.game(id)?;
                let ticket = (entry.shelf == Shelf::Analysis).then(|| entry.ticket());
                self.analyse(entry.record, None)?.ticket = ticket;
                return Ok(());
            }
            Study::LastGame(kind) => {
                let game = library.latest(Some(kind), &Shelf::WITH_MOVES)?.ok_or_else(nothing)?;
                return self.analyse(game.record, None)?.review();
            }
            Study::Rated(kind) => Course::puzzles(
                Series { start: kind.start(), length: Length::Rated(FIRST_RATING), seed },
                None,
            ),
            Study::Puzzles(series, count) => Course::puzzles(*series, count),
            Study::Daily(kind) => {
                Course::Daily(Box::new(Series::daily(kind, starboard_library::today())))
            }
            Study::Drill => Course::Drill(seed),
            Study::Lesson(kind) => Course::lesson(kind),
        };
        self.renew_seed();
        self.practise(course);
        Ok(())
    }

    fn notation(&self) -> Options {
        self.usual().options.notation_only()
    }

    fn practise(&mut self, course: Course) {
        let practising = Practising::new(course, self.notation(), &self.keeper.library);
        self.go_to(State::Practice(Box::new(practising)));
    }

    /// `origin` is the file that the record came from.
    pub(crate) fn analyse(
        &mut self,
        record: Record,
        origin: Option<PathBuf>,
    ) -> Result<&mut Analysing, Refusal> {
        self.go_to(State::Analysis(Box::new(Analysing::new(record, origin, self.notation()))));
        self.analysing().ok_or(Refusal::NoGame)
    }

    pub(crate) fn analysing(&mut self) -> Option<&mut Analysing> {
        if let State::Analysis(analysing) = &mut self.state { Some(analysing) } else { None }
    }

    /// Carries out `command` if it is for a study screen that is on show, and else hands it back.
    pub(crate) fn in_study(&mut self, command: Command) -> Result<Option<Command>, Refusal> {
        let moment = (self.is_animated && self.settings.motion).then_some(self.now);
        match (&mut self.state, command) {
            (State::Analysis(board), Command::Move(text)) => board.play_typed(&text)?,
            (State::Analysis(board), Command::Gesture(gesture)) => board.gesture(gesture)?,
            (State::Analysis(board), Command::Seek(seek)) => board.seek(seek)?,
            (State::Analysis(board), Command::Save { path, replace }) => {
                let work = board.saving(path, replace)?;
                self.work(work)?;
            }
            (State::Arranging(_), Command::Move(text)) => return Ok(Some(Command::Paste(text))),
            (State::Arranging(board), Command::Gesture(gesture)) => board.gesture(gesture)?,
            (State::Practice(practice), Command::Move(text)) => {
                practice.play_typed(&text, moment)?
            }
            (State::Practice(practice), Command::Gesture(gesture)) => {
                practice.gesture(gesture, moment)?
            }
            (State::Practice(practice), Command::Save { path, replace }) => {
                let work = practice.sheet(path, replace)?;
                self.work(work)?;
            }
            (_, command) => return Ok(Some(command)),
        }
        Ok(None)
    }

    pub(crate) fn act(&mut self, deed: Deed) -> Result<(), Refusal> {
        match (&mut self.state, deed) {
            (State::Analysis(board), Deed::Review) => board.review()?,
            (State::Analysis(board), Deed::Retry) => {
                let course = Course::mistakes(board.finished_review()?)?;
                self.practise(course);
            }
            (State::Analysis(board), Deed::Arrange) => {
                let arranging = board.arranging();
                self.go_to(State::Arranging(Box::new(arranging)));
            }
            (State::Analysis(board), Deed::PlayOn) => {
                let record = board.line();
                self.play_on_from(record)?;
            }
            (State::Analysis(board), _) => board.act(deed)?,
            (State::Arranging(board), Deed::Done) => {
                let record = board.finish()?;
                self.go_back();
                self.analyse(record, None)?;
            }
            (State::Arranging(board), _) => board.act(deed)?,
            (State::Practice(practice), Deed::Analyse) => {
                let record = practice.to_analyse()?;
                self.analyse(record, None)?;
            }
            (State::Practice(practice), Deed::PlayOn) => {
                let kind = practice.kind();
                self.start_gently(kind)?;
            }
            (State::Practice(practice), _) => practice.act(deed, &mut self.keeper)?,
            (state, Deed::Analyse | Deed::Review) => {
                let (record, ply) = match (state, &self.playing) {
                    (State::Replay(replay), _) => replay.whole(),
                    (State::Game, Some(playing)) => {
                        (playing.session.record.clone(), playing.session.record.moves())
                    }
                    _ => return Err(Refusal::NoGame),
                };
                if let State::Game = self.state {
                    self.assist(Assistance::Hint);
                }
                let board = self.analyse(record, self.loaded.clone())?;
                board.seek(crate::Seek::Ply(ply))?;
                if deed == Deed::Review {
                    board.review()?;
                }
            }
            _ => return Err(not_now()),
        }
        Ok(())
    }

    /// Takes the results of study's jobs, and starts any that are wanted.
    pub(crate) fn tick_study(&mut self) -> Result<(), Refusal> {
        match &mut self.state {
            State::Analysis(board) => board.tick(self.is_animated, &mut self.keeper),
            State::Practice(practice) => practice.tick(self.now, &mut self.keeper),
            _ => Ok(()),
        }
    }
}

fn not_now() -> Refusal {
    Refusal::because("that cannot be done here")
}
