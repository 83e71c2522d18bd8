//! A grade's reasons, in sentences.

use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_game::Score;
use starboard_game::text::capitalised;

use super::{Grade, Graded};
use crate::assess::percent;
use crate::games;
use crate::reason::{Reason, joined};

impl Graded {
    fn result(&self, score: Score) -> String {
        match score {
            Score::Win(_) => format!("a win {}", games::soon(&self.position, score)),
            Score::Loss(_) => format!("a loss {}", games::soon(&self.position, score)),
            _ => "a draw".into(),
        }
    }

    /// What the move does, as the rest of a sentence. A fault of the best move too is left out.
    pub(crate) fn explanation(&self, options: &Options) -> Option<String> {
        let mut parts = self.played.clauses_within(self.horizon(), options);
        parts.extend(self.consequence());
        joined(&parts)
    }

    fn consequence(&self) -> Option<String> {
        let [before, after] = self.chances.map(percent);
        Some(match self.proved {
            [_, Some(Score::Win(1))] => return None,
            [Some(best), Some(played)] if self.result(best) != self.result(played) => {
                format!("turns {} into {}", self.result(best), self.result(played))
            }
            [_, Some(Score::Draw)] if self.grade == Grade::Best => "holds the draw".into(),
            [_, Some(loss @ Score::Loss(_))] if self.grade == Grade::Best => {
                format!("holds out longest, for {}", self.result(loss))
            }
            [_, Some(win @ Score::Win(_))] => format!("forces {}", self.result(win)),
            [_, Some(other)] => format!("leads to {}", self.result(other)),
            [Some(win @ Score::Win(_)), None] if self.grade > Grade::Good => {
                format!("passes up {}", self.result(win))
            }
            _ if self.grade > Grade::Good => {
                format!("cuts your chances from {before}% to {after}%")
            }
            _ => return None,
        })
    }

    /// The move with its player: "Red's column 7".
    pub fn label(&self, options: &Options) -> String {
        let name = games::move_name(&self.position, self.m, options);
        format!("{}'s {name}", self.position.seat_name(self.seat))
    }

    /// Why it got its grade, and what was better, in sentences.
    pub fn why(&self, options: &Options) -> String {
        if self.grade == Grade::Opening {
            return "The referee chose it.".into();
        }
        let mut sentences = Vec::new();
        let clauses = joined(&self.played.clauses_within(self.horizon(), options));
        match (clauses, self.consequence()) {
            // A cause makes a long clause, which is better left to itself.
            (Some(clauses), Some(consequence))
                if !self.played.causes_within(self.horizon()).is_empty() =>
            {
                sentences.push(format!("It {clauses}. That {consequence}."));
            }
            _ => sentences.extend(self.explanation(options).map(|all| format!("It {all}."))),
        }
        if self.grade > Grade::Good && self.kind().is_none() {
            sentences.push(self.played.no_short_reason(options));
        }
        if let Some(better) = &self.better {
            let name = games::move_as_subject(&self.position, self.best, options);
            sentences.push(match joined(&better.clauses_within(self.horizon(), options)) {
                Some(merits) => format!("{name} was best: it {merits}."),
                None => format!("{name} was best."),
            });
        }
        sentences.join(" ")
    }

    /// The grade, and then [`Graded::why`].
    pub fn comment(&self, options: &Options) -> String {
        format!("{}. {}", capitalised(self.grade.name()), self.why(options)).trim_end().into()
    }
}

/// What speaks for a move, as the rest of a sentence.
pub(crate) fn merits(position: &AnyPosition, m: AnyMove, options: &Options) -> Option<String> {
    let all = games::reasons(position, m).into_iter();
    let merits: Vec<_> = all.filter(|reason| !reason.is_fault()).take(2).collect();
    joined(&Reason::clauses(&merits, position, options))
}
