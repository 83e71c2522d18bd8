//! A move, the best play that follows it, and what can be seen there.

use serde::{Deserialize, Serialize};
use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_game::{Game as _, Outcome, Seat, Stop};

use super::cause::Wording;
use super::{Cause, Reason, ReasonKind, joined};
use crate::{Assessor, Game, Graded, games};

/// A cause counts as a reason if it can be seen this many plies into a line: ten moves of each side.
pub const SHORT_PLIES: usize = 20;
/// How much of a line a sentence quotes.
const QUOTED_PLIES: usize = 8;
/// The most facts that a sentence gives.
const MOST_FACTS: usize = 2;

/// Why a move is good, or why it is bad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    /// The position before the move.
    pub position: AnyPosition,
    /// The move's number in the move list.
    pub number: usize,
    /// The move, and then best play: to the end where the game is solved, and else as far as the
    /// engine saw.
    pub line: Vec<AnyMove>,
    /// What the move itself does.
    pub facts: Vec<Reason>,
    /// What decides the line, in the order in which it comes to be seen, however late that is.
    pub causes: Vec<Cause>,
}

impl Explanation {
    /// What speaks against `m` if it is a poor move, and else what speaks for it. `None` means that
    /// the game is over, or that the work was stopped.
    pub fn of_move(
        game: &Game,
        m: AnyMove,
        assessor: &mut Assessor,
        stop: &Stop,
    ) -> Option<Explanation> {
        Some(Graded::of_move(game, m, assessor, stop)?.played)
    }

    /// Explains the first move of `line`, which is known to be best play: against it if the line is
    /// lost, and else for it. It does not search.
    pub fn of_line(game: &Game, line: Vec<AnyMove>) -> Explanation {
        let mut explanation = Explanation::with_everything(game, line);
        let end = explanation.position_at(explanation.line.len());
        let winner = end.status().outcome().and_then(Outcome::winner);
        if winner.is_some_and(|winner| winner != explanation.mover()) {
            explanation.keep_faults();
        } else {
            explanation.keep_merits();
        }
        explanation
    }

    /// With all that is true of the line, whichever side it speaks for.
    pub(crate) fn with_everything(game: &Game, line: Vec<AnyMove>) -> Explanation {
        let position = *game.position();
        Explanation {
            position,
            number: game.round(),
            facts: line.first().map_or(Vec::new(), |&m| games::reasons(&position, m)),
            causes: games::causes(&position, &line),
            line,
        }
    }

    pub(crate) fn keep_merits(&mut self) {
        let mover = self.mover();
        self.facts.retain(|fact| !fact.is_fault());
        self.causes.retain(|cause| cause.seat == mover);
    }

    pub(crate) fn keep_faults(&mut self) {
        let mover = self.mover();
        self.facts.retain(|fact| fact.is_fault());
        self.causes.retain(|cause| cause.seat != mover);
    }

    pub(crate) fn mover(&self) -> Seat {
        self.position.status().to_move().unwrap_or(Seat::FIRST)
    }

    /// The position once `ply` moves of the line have been played.
    pub(crate) fn position_at(&self, ply: usize) -> AnyPosition {
        let mut position = self.position;
        for &m in self.line.iter().take(ply) {
            position.play(m).ok();
        }
        position
    }

    /// The number in the move list of the move that brings the line to `ply`.
    pub(super) fn move_number(&self, ply: usize) -> usize {
        let mut game = Game::new(self.position);
        for &m in self.line.iter().take(ply.saturating_sub(1)) {
            game.replay(m).ok();
        }
        self.number + game.round() - 1
    }

    /// The causes, if the first can be seen within `plies`.
    pub(crate) fn causes_within(&self, plies: usize) -> &[Cause] {
        match self.causes.first() {
            Some(first) if first.ply <= plies => &self.causes,
            _ => &[],
        }
    }

    /// The facts that are worth telling beside `causes`.
    pub(super) fn facts_beside(&self, causes: &[Cause]) -> impl Iterator<Item = Reason> {
        let is_told = |fact: &Reason| causes.first().is_some_and(|first| fact.is_part_of(first));
        self.facts.iter().copied().filter(move |fact| !is_told(fact)).take(MOST_FACTS)
    }

    /// The facts, and the causes that can be seen within `plies`, in one form.
    pub(crate) fn reasons_within(&self, plies: usize) -> Vec<Cause> {
        let causes = self.causes_within(plies);
        let facts = self.facts_beside(causes).map(|fact| fact.as_cause(self));
        facts.chain(causes.iter().cloned()).collect()
    }

    /// The same in words, each as the rest of a sentence about the move.
    pub(crate) fn clauses_within(&self, plies: usize, options: &Options) -> Vec<String> {
        let causes = self.causes_within(plies);
        let facts: Vec<_> = self.facts_beside(causes).collect();
        let mut clauses = Reason::clauses(&facts, &self.position, options);
        clauses.extend(Wording { explanation: self, options }.clause(causes));
        clauses
    }

    /// The ideas in it, however deep they lie, with the main one first.
    pub fn kinds(&self) -> Vec<ReasonKind> {
        ReasonKind::ranked(self.reasons_within(usize::MAX).iter().map(|reason| reason.kind))
    }

    /// A sentence about the move.
    pub fn in_words(&self, options: &Options) -> String {
        let Some(&m) = self.line.first() else { return String::new() };
        match joined(&self.clauses_within(SHORT_PLIES, options)) {
            Some(clauses) => {
                format!("{} {clauses}.", games::move_as_subject(&self.position, m, options))
            }
            None => self.no_short_reason(options),
        }
    }

    /// Says that there is no short reason, and how the line begins.
    pub(crate) fn no_short_reason(&self, options: &Options) -> String {
        let quoted = self.line.iter().take(QUOTED_PLIES);
        let moves: Vec<_> = quoted.map(|&m| self.position.write_move(m, options)).collect();
        let more = if self.line.len() > QUOTED_PLIES { " and so on" } else { "" };
        match moves.len() {
            0 | 1 => "There is no short reason.".into(),
            _ => format!("There is no short reason: best play goes {}{more}.", moves.join(" ")),
        }
    }
}
