//! The analysis board. It works on a copy, so the game that it started from is never changed.

use std::path::PathBuf;
use std::sync::Arc;

use starboard_catalog::{AnyMove, GameKind, Options, Record, words};
use starboard_game::{Line, Score, Stop};
use starboard_library::Ticket;
use starboard_study::{Grade, Review, report};

use super::evaluation::Evaluation;
use super::reviewing::{Reviewing, tone_of};
use super::tree::Tree;
use super::{Arranging, not_now};
use crate::gestures::Pointer;
use crate::keeper::Keeper;
use crate::storage::{self, Done};
use crate::view::{self, Board, Remark, Saving, Strand, Tone};
use crate::{Command, Deed, Gesture, Refusal, Seek};

const LISTED_LINES: usize = 3;
const LISTED_PLIES: usize = 10;

pub(crate) struct Analysing {
    tree: Tree,
    strands: Arc<[Strand]>,
    /// The file that the game came from.
    origin: Option<PathBuf>,
    options: Options,
    pointer: Pointer,
    /// Whether the board is being pointed at. If not, a piece in hand would only be clutter.
    is_aiming: bool,
    evaluation: Evaluation,
    reviewing: Option<Reviewing>,
    /// Whether the person has changed the tree since it was last kept.
    is_changed: bool,
    /// The version in the library, once there is one.
    pub(super) ticket: Option<Ticket>,
}

impl Analysing {
    pub(super) fn new(record: Record, origin: Option<PathBuf>, options: Options) -> Analysing {
        let (evaluation, tree) = (Evaluation::new(record.start().kind()), Tree::new(record));
        let (strands, pointer) = (tree.strands(&options), Pointer::with_paths());
        Analysing {
            tree,
            strands,
            origin,
            options,
            pointer,
            evaluation,
            reviewing: None,
            is_aiming: false,
            is_changed: false,
            ticket: None,
        }
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.tree.record.start().kind()
    }

    pub(super) fn play_typed(&mut self, text: &str) -> Result<(), Refusal> {
        self.play(self.tree.game.position().read_move(text, &self.options)?)
    }

    fn play(&mut self, m: AnyMove) -> Result<(), Refusal> {
        if self.tree.play(m)? {
            self.changed();
        }
        self.pointer.release();
        Ok(())
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) -> Result<(), Refusal> {
        self.is_aiming = gesture != Gesture::Hover(None);
        let m = self.pointer.complete(self.tree.game.position(), gesture, &self.options)?;
        m.map_or(Ok(()), |m| self.play(m))
    }

    pub(super) fn seek(&mut self, seek: Seek) -> Result<(), Refusal> {
        self.pointer.release();
        self.tree.seek(seek)
    }

    /// A review stands for as long as the main line begins with its game.
    fn changed(&mut self) {
        (self.strands, self.is_changed) = (self.tree.strands(&self.options), true);
        let line = self.tree.record.history();
        self.reviewing.take_if(|reviewing| !line.moves().starts_with(&reviewing.moves));
    }

    pub(super) fn act(&mut self, deed: Deed) -> Result<(), Refusal> {
        match deed {
            Deed::Promote if !self.tree.is_on_main_line() => self.tree.promote(),
            Deed::Delete => self.tree.prune()?,
            Deed::NextMistake => {
                let (review, now) = (self.finished_review()?, self.tree.game.moves().len());
                let mut plies = (1..)
                    .zip(&review.moves)
                    .filter(|(_, it)| it.grade >= Grade::Mistake)
                    .map(|it| it.0);
                let next = plies.clone().find(|&ply| ply > now).or_else(|| plies.next());
                return self
                    .seek(Seek::Ply(next.ok_or(Refusal::because("the game has no mistake"))?));
            }
            _ => return Err(not_now()),
        }
        self.changed();
        Ok(())
    }

    pub(super) fn review(&mut self) -> Result<(), Refusal> {
        if self.tree.record.moves() == 0 {
            return Err(Refusal::because("there are no moves to review"));
        }
        self.reviewing = Some(Reviewing::start(self.tree.record.clone()));
        Ok(())
    }

    pub(super) fn finished_review(&self) -> Result<&Arc<Review>, Refusal> {
        let review = self.reviewing.as_ref().and_then(|reviewing| reviewing.review.as_ref());
        review.ok_or(Refusal::because("the game has not been reviewed yet"))
    }

    pub(super) fn arranging(&self) -> Arranging {
        Arranging::new(self.tree.game.position(), self.options.clone())
    }

    /// The line on show, as a game of its own.
    pub(super) fn line(&self) -> Record {
        let mut record = Record::of(&self.tree.game);
        record.set_players(&self.tree.record.players());
        record
    }

    /// The engine waits for a review, which then has the processor to itself.
    pub(super) fn tick(&mut self, is_live: bool, keeper: &mut Keeper) -> Result<(), Refusal> {
        if let Some(review) = self.reviewing.as_mut().and_then(|reviewing| reviewing.tick(keeper)) {
            report::annotate(&mut self.tree.record, &review, &self.options);
            self.strands = self.tree.strands(&self.options);
            let is_at_end =
                self.tree.is_on_main_line() && self.tree.game.moves().len() == review.moves.len();
            review
                .turning_point()
                .filter(|_| is_at_end)
                .map_or(Ok(()), |index| self.seek(Seek::Ply(index + 1)))?;
        }
        if std::mem::take(&mut self.is_changed) {
            let stored =
                keeper.write(|library| library.store_analysis(self.ticket, &self.tree.record));
            self.ticket = stored.or(self.ticket);
        }
        match self.progress() {
            Some(_) => self.rest(),
            None => self.evaluation.follow(self.tree.node(), &self.tree.game, is_live),
        }
        Ok(())
    }

    pub(crate) fn rest(&mut self) {
        self.evaluation.rest();
    }

    fn progress(&self) -> Option<[usize; 2]> {
        self.reviewing.as_ref()?.progress()
    }

    pub(crate) fn is_reviewing(&self) -> bool {
        self.reviewing.as_ref().is_some_and(Reviewing::is_running)
    }

    pub(crate) fn is_evaluating(&self) -> bool {
        self.evaluation.is_running()
    }

    /// PGN gets the whole tree, HTML the review, and any other format the line on show.
    pub(super) fn saving(
        &self,
        path: Option<PathBuf>,
        replace: bool,
    ) -> Result<impl FnOnce(&Stop) -> Result<Done, Refusal> + use<>, Refusal> {
        let path = path.unwrap_or_else(|| storage::free_name("analysis", "pgn"));
        if let Some(origin) = &self.origin
            && starboard_files::check_not_input(&path, origin).is_err()
        {
            return Err(Refusal::because("that is the game being analysed; choose another name"));
        }
        let (options, look) = (self.options.clone(), self.pointer.diagram(&self.options));
        let page =
            starboard_files::is_page(&path).then(|| self.finished_review().cloned()).transpose()?;
        let record =
            if storage::keeps_variations(&path) { self.tree.record.clone() } else { self.line() };
        Ok(move |_: &Stop| {
            let target = (path.as_path(), storage::existing(replace));
            let written = match page {
                Some(review) => storage::save_text(
                    &report::review_page(std::slice::from_ref(&*review), &options),
                    target,
                ),
                None => storage::save(&record, target, &options, look),
            };
            storage::or_ask(written, Command::Save { path: Some(path), replace: true })
        })
    }

    fn remarks(&self, ply: Option<usize>) -> Vec<Remark> {
        let review = self.finished_review().ok();
        let graded = review.and_then(|review| review.moves.get(ply?.checked_sub(1)?));
        let comment = Remark {
            text: self.tree.record.remark(self.tree.node()),
            tone: graded.map_or(Tone::Plain, |it| tone_of(it.grade)),
        };
        let summary = review.into_iter().flat_map(|review| review.summary(&self.options));
        let summary = summary.map(|text| Remark { text, tone: Tone::Faint });
        Some(comment).filter(|it| !it.text.is_empty()).into_iter().chain(summary).collect()
    }

    fn deeds(&self) -> Vec<Deed> {
        let (review, record) = (self.finished_review().ok(), &self.tree.record);
        let is_reviewed =
            self.reviewing.as_ref().is_some_and(|it| it.moves.len() == record.moves());
        let deeds = [
            (Deed::Review, !is_reviewed && record.moves() > 0),
            (
                Deed::NextMistake,
                review.is_some_and(|it| it.moves.iter().any(|it| it.grade >= Grade::Mistake)),
            ),
            (Deed::Retry, review.is_some_and(|it| it.own_mistakes().next().is_some())),
            (Deed::Promote, !self.tree.is_on_main_line()),
            (Deed::Delete, self.tree.node() != 0),
            (Deed::Arrange, true),
            (Deed::PlayOn, self.tree.game.status().to_move().is_some()),
        ];
        deeds.into_iter().filter_map(|(deed, is_possible)| is_possible.then_some(deed)).collect()
    }

    pub(crate) fn view(&self) -> view::Study {
        let (Tree { game, record, .. }, options, node) =
            (&self.tree, &self.options, self.tree.node());
        let (position, lines) = (game.position(), self.evaluation.lines(node));
        let ply = self.tree.is_on_main_line().then_some(game.moves().len());
        let awaits_person = game.status().to_move().is_some();
        let (mut overlay, hand) = self.pointer.show(position, options, awaits_person);
        overlay.held = overlay.held.filter(|_| self.is_aiming || hand.held.is_some());
        overlay.advice = Some(starboard_study::advice(position, &lines));
        let listed = |line: &Line<AnyMove>| view::Line {
            worth: starboard_study::worth_in_words(position, line.score),
            is_exact: !matches!(line.score, Score::Estimate(_)),
            moves: line
                .moves
                .iter()
                .take(LISTED_PLIES)
                .map(|&m| position.write_move(m, options))
                .collect(),
        };
        let status = if ply == Some(record.moves()) { record.status() } else { game.status() };
        view::Study {
            title: format!(
                "{}: {}",
                if self.reviewing.is_some() { "Review" } else { "Analysis" },
                position.title()
            ),
            headline: words::status(position, status).trim_end_matches('.').into(),
            remarks: self.remarks(ply),
            lines: lines.iter().take(LISTED_LINES).map(listed).collect(),
            tree: Some(view::Tree {
                strands: self.strands.clone(),
                current: node,
                opening: starboard_study::opening(game),
            }),
            graph: self.reviewing.as_ref().and_then(|reviewing| reviewing.graph(ply)),
            progress: self.progress(),
            deeds: self.deeds(),
            saving: Some(Saving::Analysis),
            ..view::Study::of(
                Board { game: game.clone(), options: self.pointer.diagram(options), overlay },
                hand,
                awaits_person,
                options,
            )
        }
    }
}
