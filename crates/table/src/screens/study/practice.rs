//! Doing exercises one after another.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use starboard_catalog::{AnyMove, AnyPosition, GameKind, Options, Record};
use starboard_game::{History, Stop};
use starboard_library::Library;
use starboard_study::{Assessor, Error, Exercise, Hint, Response, report};

use super::course::{Course, Turn};
use super::not_now;
use crate::gestures::Pointer;
use crate::job::Job;
use crate::keeper::Keeper;
use crate::screens::motion;
use crate::storage::{self, Done};
use crate::view::{self, Board, Remark, Saving, Tone};
use crate::{Command, Deed, Gesture, Refusal};

/// How long a move stays on the board before it is answered or taken back.
const PAUSE: Duration = Duration::from_millis(550);

enum Work {
    Made(Result<Box<Turn>, Error>),
    Judged(Option<Response>),
    /// With whether to give the move at once.
    Hinted(Option<Hint>, bool),
}

pub(crate) struct Practising {
    course: Course,
    index: usize,
    /// Until the first is made, there is none.
    turn: Option<Turn>,
    game: History<AnyPosition>,
    is_over: bool,
    /// Only the first try counts, and it ends with a wrong move or a hint.
    is_counted: bool,
    hint: Option<Hint>,
    /// The answer to the last move or hint, and what the try did to the player's record.
    feedback: Option<Remark>,
    news: Option<String>,
    /// When the last piece set off, if pieces move.
    moved_at: Option<Instant>,
    job: Option<Job<Work>>,
    assessor: Arc<Mutex<Assessor>>,
    library: Library,
    options: Options,
    pointer: Pointer,
}

impl Practising {
    pub(super) fn new(course: Course, options: Options, library: &Library) -> Practising {
        let mut practising = Practising {
            game: History::new(course.start()),
            assessor: Arc::new(Mutex::new(Assessor::new(course.start().kind()))),
            course,
            index: 0,
            turn: None,
            is_over: false,
            is_counted: false,
            hint: None,
            feedback: None,
            news: None,
            moved_at: None,
            job: None,
            library: library.clone(),
            options,
            pointer: Pointer::default(),
        };
        practising.make();
        practising
    }

    pub(super) fn kind(&self) -> GameKind {
        self.game.start().kind()
    }

    fn make(&mut self) {
        let (course, index, library) = (self.course.clone(), self.index, self.library.clone());
        (self.turn, self.is_over, self.feedback, self.news) = (None, false, None, None);
        self.job = Some(Job::start(move |stop| {
            Work::Made(course.turn(index, &library, stop).map(Box::new))
        }));
    }

    /// The exercise, while it waits for a move.
    fn asked(&self) -> Result<&Exercise, Refusal> {
        let turn = self.turn.as_ref().filter(|_| !self.is_over && self.job.is_none());
        turn.map(|turn| &turn.exercise).ok_or(Refusal::because("no move is asked for now"))
    }

    fn consult(
        &mut self,
        work: impl FnOnce(&Exercise, &History<AnyPosition>, &mut Assessor, &Options, &Stop) -> Work
        + Send
        + 'static,
    ) -> Result<(), Refusal> {
        let (exercise, game, assessor, options) =
            (self.asked()?.clone(), self.game.clone(), self.assessor.clone(), self.options.clone());
        self.job = Some(Job::start(move |stop| {
            work(
                &exercise,
                &game,
                &mut assessor.lock().unwrap_or_else(PoisonError::into_inner),
                &options,
                stop,
            )
        }));
        Ok(())
    }

    pub(super) fn play_typed(
        &mut self,
        text: &str,
        moment: Option<Instant>,
    ) -> Result<(), Refusal> {
        self.asked()?;
        self.play(self.game.position().read_move(text, &self.options)?, moment)
    }

    fn play(&mut self, m: AnyMove, moment: Option<Instant>) -> Result<(), Refusal> {
        self.consult(move |exercise, game, assessor, options, stop| {
            Work::Judged(exercise.respond((game, m), assessor, options, stop))
        })?;
        self.game.play(m)?;
        (self.moved_at, self.feedback) = (moment, None);
        self.pointer.release();
        Ok(())
    }

    pub(super) fn gesture(
        &mut self,
        gesture: Gesture,
        moment: Option<Instant>,
    ) -> Result<(), Refusal> {
        let m = self.pointer.complete(self.game.position(), gesture, &self.options)?;
        m.map_or(Ok(()), |m| self.play(m, moment))
    }

    pub(super) fn act(&mut self, deed: Deed, keeper: &mut Keeper) -> Result<(), Refusal> {
        match deed {
            Deed::Hint | Deed::Solution => {
                self.asked()?;
                let is_whole = deed == Deed::Solution;
                match self.hint.take() {
                    None => self.consult(move |exercise, game, assessor, options, stop| {
                        Work::Hinted(exercise.hint(game, assessor, options, stop), is_whole)
                    })?,
                    Some(hint) => self.tell(hint, is_whole, keeper),
                }
            }
            Deed::Next | Deed::Skip if self.has_next() => {
                // To pass over a rated puzzle after a move at it is to fail it.
                if self
                    .turn
                    .as_ref()
                    .is_some_and(|turn| turn.exercise.game.moves() != self.game.moves())
                {
                    self.count(false, keeper);
                }
                self.index += 1;
                self.make();
            }
            _ => return Err(not_now()),
        }
        Ok(())
    }

    fn has_next(&self) -> bool {
        self.turn.is_some() && self.course.count().is_none_or(|count| self.index + 1 < count)
    }

    fn count(&mut self, is_solved: bool, keeper: &mut Keeper) {
        if let Some(turn) = self.turn.as_ref().filter(|_| !self.is_counted) {
            self.news = self.course.count_try(turn, (Record::of(&self.game), is_solved), keeper);
            self.is_counted = true;
        }
    }

    fn tell(&mut self, mut hint: Hint, is_whole: bool, keeper: &mut Keeper) {
        if is_whole {
            hint.skip_to_move();
        }
        let (text, m) = hint.tell();
        m.into_iter().for_each(|m| self.pointer.point_at(m));
        (self.hint, self.feedback) = (Some(hint), Some(Remark { text, tone: Tone::Plain }));
        self.count(false, keeper);
    }

    pub(super) fn tick(&mut self, now: Instant, keeper: &mut Keeper) -> Result<(), Refusal> {
        if self.moved_at.is_some_and(|moved| now < moved + PAUSE) {
            return Ok(());
        }
        let had_motion = self.moved_at.is_some();
        match Job::finished(&mut self.job) {
            Some(Work::Made(turn)) => {
                let turn = *turn.inspect_err(|_| self.is_over = true)?;
                let game = turn.exercise.game.clone();
                self.pointer = game
                    .status()
                    .to_move()
                    .map_or_else(Pointer::default, |seat| Pointer::facing(game.start(), seat));
                (self.game, self.turn, self.is_counted, self.hint, self.moved_at) =
                    (game, Some(turn), false, None, None);
            }
            Some(Work::Judged(response)) => {
                self.moved_at = Some(now)
                    .filter(|_| had_motion && matches!(response, Some(Response::GoOn(..))));
                self.answer(
                    response.unwrap_or(Response::TryAgain("That move could not be judged.".into())),
                    keeper,
                )?;
            }
            Some(Work::Hinted(hint, is_whole)) => {
                hint.into_iter().for_each(|hint| self.tell(hint, is_whole, keeper))
            }
            None => {}
        }
        Ok(())
    }

    fn answer(&mut self, response: Response, keeper: &mut Keeper) -> Result<(), Refusal> {
        let (text, tone) = match response {
            Response::GoOn(text, reply) => {
                self.hint = None;
                self.game.play(reply)?;
                (text, Tone::Good)
            }
            Response::Done(text) => {
                self.count(true, keeper);
                self.is_over = true;
                (text, Tone::Good)
            }
            Response::TryAgain(text) => {
                self.game.undo();
                self.count(false, keeper);
                (format!("{text} Try again."), Tone::Bad)
            }
            Response::Failed(text) => {
                // What comes back is the position before the move, which stays on show.
                let m = self.game.undo();
                self.count(false, keeper);
                m.map_or(Ok(()), |m| self.game.play(m))?;
                self.is_over = true;
                (text, Tone::Bad)
            }
        };
        self.feedback = Some(Remark { text, tone });
        Ok(())
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn is_moving(&self, now: Instant) -> bool {
        motion(self.moved_at, now).is_some()
    }

    /// The engine may be consulted only once the exercise is over.
    pub(super) fn to_analyse(&self) -> Result<Record, Refusal> {
        self.is_over
            .then(|| Record::of(&self.game))
            .ok_or(Refusal::because("finish this one first"))
    }

    /// The work of writing the puzzles from this one on as a page to print.
    pub(super) fn sheet(
        &self,
        path: Option<PathBuf>,
        replace: bool,
    ) -> Result<impl FnOnce(&Stop) -> Result<Done, Refusal> + use<>, Refusal> {
        let (series, options) =
            (self.course.series(&self.library).ok_or_else(not_now)?, self.options.clone());
        let (path, numbers) = (
            path.unwrap_or_else(|| storage::free_name("puzzles", "html")),
            self.index..self.index + report::PUZZLES_A_SHEET,
        );
        if !starboard_files::is_page(&path) {
            return Err(Refusal::because("a sheet is a web page, so its name must end in .html"));
        }
        Ok(move |stop: &Stop| {
            let puzzles =
                numbers.map(|index| series.puzzle(index, stop)).collect::<Result<Vec<_>, _>>()?;
            let written = storage::save_text(
                &report::puzzle_sheet(&puzzles, &options)?,
                (&path, storage::existing(replace)),
            );
            storage::or_ask(written, Command::Save { path: Some(path), replace: true })
        })
    }

    fn deeds(&self) -> Vec<Deed> {
        let (is_lesson, is_open) =
            (matches!(self.course, Course::Lesson(_)), self.turn.is_some() && !self.is_over);
        let deeds = [
            (Deed::Next, self.is_over && self.has_next()),
            (Deed::PlayOn, self.is_over && is_lesson && !self.has_next()),
            (Deed::Analyse, self.is_over && !is_lesson && self.turn.is_some()),
            (Deed::Hint, is_open),
            (Deed::Solution, is_open),
            (Deed::Skip, is_open && self.has_next()),
        ];
        deeds.into_iter().filter_map(|(deed, is_possible)| is_possible.then_some(deed)).collect()
    }

    pub(crate) fn view(&self, now: Instant) -> view::Study {
        let (options, awaits_person) = (&self.options, self.asked().is_ok());
        let (mut overlay, hand) = self.pointer.show(self.game.position(), options, awaits_person);
        overlay.progress = motion(self.moved_at, now);
        let waiting = if self.is_over { "There is no puzzle" } else { "Making a puzzle" };
        let [headline, question] = self
            .turn
            .as_ref()
            .map_or([waiting.into(), String::new()], |turn| turn.exercise.question(options));
        let source = self
            .turn
            .as_ref()
            .and_then(|turn| turn.missed.as_ref())
            .map(|_| "You went wrong here before.".into());
        let faint = |text| Remark { text, tone: Tone::Faint };
        let question = Some(Remark { text: question, tone: Tone::Plain })
            .filter(|it| !it.text.is_empty() && !self.is_over);
        let remarks =
            [source.map(faint), question, self.feedback.clone(), self.news.clone().map(faint)];
        let board =
            Board { game: self.game.clone(), options: self.pointer.diagram(options), overlay };
        view::Study {
            title: self.course.title(self.index),
            headline,
            remarks: remarks.into_iter().flatten().collect(),
            deeds: self.deeds(),
            saving: matches!(self.course, Course::Puzzles(..) | Course::Daily(_))
                .then_some(Saving::Sheet),
            ..view::Study::of(board, hand, awaits_person, options)
        }
    }
}
