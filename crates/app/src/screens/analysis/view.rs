//! What an analysis board shows, and what can be done on it.

use starboard_catalog::{AnyMove, words};
use starboard_game::{Line, Score};
use starboard_study::Grade;

use super::AnalysisScreen;
use super::reviewing::tone_of;
use crate::StudyAction;
use crate::view::{self, Action, Board, FilePurpose, Remark, StudyKind, Tone};

const LISTED_LINES: usize = 3;
const LISTED_PLIES: usize = 10;

impl AnalysisScreen {
    /// The comment on the move on show, and a review's summary.
    fn remarks(&self) -> Vec<Remark> {
        let review = self.finished_review().ok();
        let graded = self.graded();
        let comment = self.tree.record.remark(self.tree.node());
        let mut remarks = Vec::new();
        if !comment.is_empty() {
            remarks.push(match graded {
                // The headline names the next player, so this says whose move it is about.
                Some(graded) => Remark {
                    text: format!("{}: {comment}", graded.label(&self.options)),
                    tone: tone_of(graded.grade),
                },
                None => Remark { text: comment, tone: Tone::Plain },
            });
        }
        if let Some(review) = review {
            remarks.extend(
                review
                    .summary(&self.options)
                    .into_iter()
                    .map(|text| Remark { text, tone: Tone::Faint }),
            );
        }
        remarks
    }

    pub(super) fn study_actions(&self, has_pointer: bool) -> Vec<Action> {
        let tree = &self.tree;
        let review = self.finished_review().ok();
        let is_reviewed = self
            .reviewing
            .as_ref()
            .is_some_and(|reviewing| reviewing.moves.len() == tree.record.moves());
        let has_mistake = review
            .is_some_and(|review| review.moves.iter().any(|graded| graded.grade >= Grade::Mistake));
        let can_move = tree.game.status().to_move().is_some();
        let is_explorer = self.explorer.is_some();

        let mut actions = Vec::from(Action::steps(
            tree.node() != 0,
            !tree.record.choices(tree.node()).is_empty(),
        ));
        actions.extend(Action::studying(&[
            (StudyAction::ShowMe, self.poor_move().is_some()),
            (StudyAction::Review, !is_reviewed && tree.record.moves() > 0 && !is_explorer),
            (StudyAction::NextMistake, has_mistake),
            (
                StudyAction::Retry,
                review.is_some_and(|review| review.own_mistakes().next().is_some()),
            ),
            (StudyAction::Promote, !tree.is_on_main_line() && !is_explorer),
            (StudyAction::Delete, tree.node() != 0),
            (StudyAction::Arrange, has_pointer),
            (StudyAction::PlayOn, can_move),
        ]));
        if let Some(explorer) = &self.explorer {
            let position = tree.game.position();
            let label = format!("As {}", position.seat_name(explorer.other_seat(position)));
            actions.push(Action { label, ..Action::study(StudyAction::SwitchSide) });
        }
        actions.extend(Action::threats(tree.game.position(), self.shows_threats));
        actions.extend(Action::saving(FilePurpose::SaveAnalysis, tree.game.position().full_fen()));
        actions.extend(self.pointer.actions(tree.game.position(), can_move));
        actions.extend(Action::opening());
        actions.push(Action::back());
        actions
    }

    pub(super) fn study_view(&self) -> view::Study {
        let game = &self.tree.game;
        let record = &self.tree.record;
        let options = &self.options;
        let node = self.tree.node();
        let position = game.position();
        let lines = &self.evaluation.lines;
        let ply = self.tree.is_on_main_line().then_some(game.moves().len());
        let awaits_person = game.status().to_move().is_some();
        let (mut overlay, hand) = self.pointer.show(position, options, awaits_person);
        if !self.is_aiming && hand.held.is_none() {
            overlay.held = None;
        }
        overlay.advice = Some(starboard_study::advice(position, lines));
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
        let (kind, name) = match &self.reviewing {
            Some(_) => (StudyKind::Analysis, "Review"),
            None if self.is_solver => (StudyKind::Solver, "Solver"),
            None if self.explorer.is_some() => (StudyKind::Explorer, "Explorer"),
            None => (StudyKind::Analysis, "Analysis"),
        };
        let explorer = self.explorer.as_ref().map(|it| it.table(position, lines, options));
        // The explorer's table takes the place of the lines.
        let listed_lines = if explorer.is_some() { 0 } else { LISTED_LINES };
        let board = Board { game: game.clone(), style: self.pointer.style(options), overlay }
            .with_threats(self.shows_threats);
        view::Study {
            explorer,
            title: format!("{}: {}", name, position.title()),
            headline: words::status(position, status).trim_end_matches('.').into(),
            remarks: self.remarks(),
            lines: lines.iter().take(listed_lines).map(listed).collect(),
            tree: Some(view::Tree {
                strands: self.strands.clone(),
                current: node,
                opening: starboard_study::opening(game),
            }),
            graph: self.reviewing.as_ref().and_then(|reviewing| reviewing.graph(ply)),
            progress: self.review_progress(),
            ..view::Study::of(kind, board, hand, awaits_person, options)
        }
        .explained()
    }
}
