//! How good one move was, and why.

use starboard_catalog::{AnyMove, AnyPosition, Options, words};
use starboard_game::internal::capitalised;
use starboard_game::{Game as _, Score, Seat, Stop};

use crate::assess::{Outlook, percent};
use crate::reason::joined;
use crate::{Assessor, Game, Reason, coach};

/// The drops in chances, on their scale of -1 to 1, from which a move gets each poor grade.
const DROPS: [(f32, Grade); 3] =
    [(0.3, Grade::Blunder), (0.2, Grade::Mistake), (0.1, Grade::Inaccuracy)];
/// A move that keeps the result is an inaccuracy if it puts off a win, or hastens a loss, by this much.
const WASTED_PLIES: u32 = 8;
/// A smaller drop is not worth a second search.
const NOTICEABLE: f32 = 0.07;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the usual names")]
pub enum Grade {
    /// A referee forced the move, so it has no grade.
    Opening,
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// As JSON has it.
    pub const fn name(self) -> &'static str {
        ["opening", "best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// What follows a move that has it.
    pub const fn sign(self) -> &'static str {
        ["", "", "", "?!", "?", "??"][self as usize]
    }

    /// PGN's number for a poor grade.
    pub(crate) const fn glyph(self) -> Option<u8> {
        [None, None, None, Some(6), Some(2), Some(4)][self as usize]
    }

    fn of_results(best: Score, played: Score) -> Grade {
        match (best, played) {
            _ if played >= best => Grade::Best,
            (Score::Win(soon), Score::Win(late)) | (Score::Loss(late), Score::Loss(soon)) => {
                if late - soon >= WASTED_PLIES { Grade::Inaccuracy } else { Grade::Good }
            }
            (_, Score::Loss(_)) => Grade::Blunder,
            _ => Grade::Mistake,
        }
    }
}

/// A move, judged.
#[derive(Clone, Debug)]
pub struct Graded {
    /// The position that it was played in.
    pub position: AnyPosition,
    /// Who played it.
    pub seat: Seat,
    /// The move.
    pub m: AnyMove,
    /// Its grade.
    pub grade: Grade,
    /// The best move, which is this one if none is better.
    pub best: AnyMove,
    /// The mover's chances with the best move, and with this one.
    pub(crate) chances: [f32; 2],
    /// The scores of the same two, where they are proved.
    pub(crate) proved: [Option<Score>; 2],
}

impl Graded {
    /// Grades `m` from the outlooks before it and after it. `None` means that the work was stopped.
    pub(crate) fn of(
        game: &Game,
        m: AnyMove,
        [before, after]: [&Outlook; 2],
        assessor: &mut Assessor,
        stop: &Stop,
    ) -> Option<Graded> {
        let (position, seat, (best, first_score)) =
            (*game.position(), before.status.to_move()?, before.best?);
        let (seats, is_exact) = (position.seats(), coach::is_solvable(&position));
        let worth =
            |outlook: &Outlook| (outlook.chances[seat.index()], outlook.score_for(seat, seats));
        let (played, mut ideal) = (worth(after), (before.chances[seat.index()], Some(first_score)));
        // Two estimates compare fairly only from the same distance.
        if best != m && !is_exact && (seats > 2 || ideal.0 - played.0 >= NOTICEABLE) {
            ideal = worth(&assessor.assess_after(game, best, stop));
        }
        let by_drop = DROPS.into_iter().find(|(least, _)| ideal.0 - played.0 >= *least);
        let grade = match (ideal.1, played.1) {
            _ if best == m => Grade::Best,
            (Some(ideal), Some(played)) if is_exact || played >= ideal => {
                Grade::of_results(ideal, played)
            }
            _ => by_drop.map_or(Grade::Good, |(_, grade)| grade),
        };
        let (best, ideal) = if grade == Grade::Best { (m, played) } else { (best, ideal) };
        let proved =
            [ideal.1, played.1].map(|score| score.filter(|it| !matches!(it, Score::Estimate(_))));
        Some(Graded { position, seat, m, grade, best, chances: [ideal.0, played.0], proved })
    }

    /// A move of a referee's opening, after which the position has this outlook.
    pub(crate) fn forced(position: AnyPosition, m: AnyMove, after: &Outlook) -> Option<Graded> {
        let seat = position.status().to_move()?;
        let chances = [after.chances[seat.index()]; 2];
        Some(Graded {
            position,
            seat,
            m,
            grade: Grade::Opening,
            best: m,
            chances,
            proved: [None; 2],
        })
    }

    /// What it cost, on the scale of -1 to 1.
    pub fn drop(&self) -> f32 {
        (self.chances[0] - self.chances[1]).max(0.0)
    }

    /// Whether its grade rests on proof alone.
    pub fn is_exact(&self) -> bool {
        self.proved.iter().all(Option::is_some)
    }

    fn result(&self, score: Score) -> String {
        match score {
            Score::Win(plies) => format!("a win {}", words::soon(&self.position, plies)),
            Score::Loss(plies) => format!("a loss {}", words::soon(&self.position, plies)),
            _ => "a draw".into(),
        }
    }

    /// What the move does, as the rest of a sentence. A fault of the best move too is left out.
    pub(crate) fn account(&self, options: &Options) -> Option<String> {
        let (is_poor, of_best) =
            (self.grade > Grade::Good, coach::reasons(&self.position, self.best));
        let all = coach::reasons(&self.position, self.m);
        let is_avoidable = |reason: &Reason| match *reason {
            Reason::AllowsWall(_, steps) => !of_best
                .iter()
                .any(|it| matches!(*it, Reason::AllowsWall(_, other) if other + 2 > steps)),
            _ => !of_best.contains(reason),
        };
        let is_telling = |it: &&Reason| match it {
            Reason::Lengthens(_, [theirs, _]) if *theirs > 0 => true,
            _ => it.is_fault() == is_poor && (!is_poor || is_avoidable(it)),
        };
        let mut parts: Vec<_> = all
            .iter()
            .filter(is_telling)
            .take(2)
            .map(|it| it.in_words(&self.position, options))
            .collect();
        parts.extend(self.consequence());
        joined(&parts)
    }

    fn consequence(&self) -> Option<String> {
        let [before, after] = self.chances.map(percent);
        Some(match self.proved {
            [_, Some(Score::Win(1))] => return None,
            [Some(best), Some(played)] if best != played => {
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

    /// Why it got its grade, and what was better, in sentences.
    pub fn why(&self, options: &Options) -> String {
        if self.grade == Grade::Opening {
            return "The referee chose it.".into();
        }
        let own = self.account(options).map(|account| format!("It {account}."));
        let better = (self.best != self.m).then(|| {
            let name = coach::move_as_subject(&self.position, self.best, options);
            match merits(&self.position, self.best, options) {
                Some(merits) => format!("{name} was best: it {merits}."),
                None => format!("{name} was best."),
            }
        });
        own.into_iter().chain(better).collect::<Vec<_>>().join(" ")
    }

    /// The grade, and then [`Graded::why`].
    pub fn comment(&self, options: &Options) -> String {
        format!("{}. {}", capitalised(self.grade.name()), self.why(options)).trim_end().into()
    }
}

/// What speaks for a move, as the rest of a sentence.
pub(crate) fn merits(position: &AnyPosition, m: AnyMove, options: &Options) -> Option<String> {
    let merits = coach::reasons(position, m).into_iter().filter(|it| !it.is_fault());
    joined(&merits.take(2).map(|it| it.in_words(position, options)).collect::<Vec<_>>())
}
