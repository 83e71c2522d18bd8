//! A whole game, judged.

use serde::{Deserialize, Serialize};
use starboard_catalog::{Options, Record};
use starboard_game::text::{counted, printable};
use starboard_game::{Game as _, History, Outcome, Seat, Stop};

use crate::assess::Assessment;
use crate::reason::{CELL_LEGEND, ReasonKind, cells_named, glossary};
use crate::{Assessor, Error, Grade, Graded, is_solvable};

/// The rate at which accuracy decays with the drop in chances: 0.1 gives 80%, and 0.3 gives 52%.
const ACCURACY_DECAY: f32 = 2.2;
/// The floor on a move's accuracy in the harmonic mean, so that one blunder does not take it to
/// zero.
const LEAST_ACCURACY: f32 = 10.0;
/// With chances beyond this any move will do, so those moves count for little.
const DECIDED: f32 = 0.9;
const DECIDED_WEIGHT: f32 = 0.1;
/// Chances below this are those of a game that is being lost.
const LOSING: f32 = -0.3;

/// The main line of a record, with a grade for each move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Review {
    /// The game.
    pub record: Record,
    /// The graded moves, in order.
    pub moves: Vec<Graded>,
    /// The assessment of the start, and of the position after each move.
    pub(crate) assessments: Vec<Assessment>,
}

impl Review {
    /// Reviews `record` from the last move back, so that each search finds the next position in its
    /// transposition table. `progress` is told how many moves are done.
    pub fn of(
        record: &Record,
        stop: &Stop,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Review, Error> {
        Review::within(record, usize::MAX, stop, progress)
    }

    /// Like [`Review::of`], with transposition tables of no more than `memory_mib`.
    pub fn within(
        record: &Record,
        memory_mib: usize,
        stop: &Stop,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Review, Error> {
        let mut game = record.history();
        let mut assessor = Assessor::within(record.start().kind(), memory_mib);
        let mut assessments = vec![assessor.assess(&game, stop)];
        let mut moves = Vec::new();
        let forced = record.forced_plies();
        while let Some(m) = game.undo() {
            if game.moves().len() < forced {
                let after = &assessments[moves.len()];
                moves.extend(Graded::forced(&game, m, after));
                // Nobody had a choice, so the graph starts from where the opening ends.
                let chances = after.chances;
                let status = game.status();
                assessments.push(Assessment { status, best: None, chances, line: Vec::new() });
                continue;
            }
            let number = game.round();
            // The players of a record may have gone on past a draw.
            let afresh = game.status().to_move().is_none().then(|| History::new(*game.position()));
            let game = afresh.as_ref().unwrap_or(&game);
            let mut before = assessor.assess(game, stop);
            let graded =
                Graded::of(game, m, [&before, &assessments[moves.len()]], &mut assessor, stop);
            if stop.is_requested() {
                return Err(Error::Stopped);
            }
            let mut graded = graded.ok_or(Error::Stopped)?;
            for explanation in std::iter::once(&mut graded.played).chain(&mut graded.better) {
                explanation.number = number;
            }
            // The move before this one leads here, so its line need not be searched again.
            if is_solvable(game.position()) {
                before.line.clone_from(&graded.better.as_ref().unwrap_or(&graded.played).line);
            }
            moves.push(graded);
            assessments.push(before);
            progress(moves.len());
        }
        moves.reverse();
        assessments.reverse();
        Ok(Review { record: record.clone(), moves, assessments })
    }

    /// The first seat's chances, from -1 to 1, at the start and after each move.
    pub fn graph(&self) -> Vec<f32> {
        self.assessments.iter().map(|assessment| assessment.chances[0]).collect()
    }

    /// Who is ahead at the top of the graph, and at its bottom.
    pub fn poles(&self) -> [&'static str; 2] {
        let start = self.record.start();
        [
            start.seat_name(Seat::FIRST),
            if start.seats() == 2 { start.seat_name(Seat::SECOND) } else { "Others" },
        ]
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.record.start().seats())
    }

    /// The accuracy of `seat`, from 0 to 100, if it has moved. It is halfway between the arithmetic
    /// and the harmonic mean of its moves' accuracies, so that a few bad moves tell.
    pub fn accuracy(&self, seat: Seat) -> Option<f32> {
        let mut weights = 0.0;
        let mut plain = 0.0;
        let mut harmonic = 0.0;
        for graded in
            self.moves.iter().filter(|graded| graded.seat == seat && graded.grade != Grade::Opening)
        {
            let accuracy = 100.0 * libm::expf(-ACCURACY_DECAY * graded.drop());
            let [best, played] = graded.chances;
            let weight = if best < -DECIDED || played > DECIDED { DECIDED_WEIGHT } else { 1.0 };
            weights += weight;
            plain += weight * accuracy;
            harmonic += weight / accuracy.max(LEAST_ACCURACY);
        }
        (weights > 0.0).then(|| (plain / weights + weights / harmonic) / 2.0)
    }

    /// The index of the last mistake that put a player who did not win into a losing game, or else
    /// of the costliest.
    pub fn turning_point(&self) -> Option<usize> {
        let winner = self.record.status().outcome().and_then(Outcome::winner);
        let errors = (0..self.moves.len()).filter(|&index| {
            self.moves[index].grade >= Grade::Mistake && Some(self.moves[index].seat) != winner
        });
        let is_fatal = |&index: &usize| matches!(self.moves[index].chances, [before, after] if before > LOSING && after <= LOSING);
        if winner.is_some()
            && let Some(fatal) = errors.clone().rfind(is_fatal)
        {
            return Some(fatal);
        }
        errors.max_by(|&a, &b| self.moves[a].drop().total_cmp(&self.moves[b].drop()))
    }

    /// The colour, and the player's name if there is one.
    pub(crate) fn player_label(&self, seat: Seat) -> String {
        let colour = self.record.start().seat_name(seat);
        self.record
            .player(seat)
            .map_or(colour.into(), |name| format!("{colour} ({})", printable(name)))
    }

    /// A line for each player, and one for the turning point.
    pub fn summary(&self, options: &Options) -> Vec<String> {
        let player = |seat| {
            let count = |grade: Grade| {
                let count = self
                    .moves
                    .iter()
                    .filter(|graded| (graded.seat, graded.grade) == (seat, grade))
                    .count();
                (count > 0).then(|| format!(", {}", counted(count as u64, grade.name())))
            };
            let counts: String = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]
                .into_iter()
                .filter_map(count)
                .collect();
            Some(format!(
                "{}: {:.0}% accurate{counts}.",
                self.player_label(seat),
                self.accuracy(seat)?
            ))
        };
        let turn = self.turning_point().map(|index| {
            let graded = &self.moves[index];
            format!("Turning point: move {}, {}.", graded.played.number, graded.label(options))
        });
        self.seats().filter_map(player).chain(turn).collect()
    }

    /// What the terms in its comments mean, and how to find a cell if they name one.
    pub fn glossary(&self, options: &Options) -> Vec<&'static str> {
        let all: Vec<_> = self.moves.iter().map(|graded| graded.why(options)).collect();
        let all = all.join(" ");
        let names_cells = !cells_named(self.record.start(), &all).is_empty();
        names_cells.then_some(CELL_LEGEND).into_iter().chain(glossary(&all)).collect()
    }

    /// The main idea behind each mistake or blunder of `seat` that has a reason, in order.
    pub fn mistake_kinds(&self, seat: Seat) -> Vec<ReasonKind> {
        let is_mistake = |graded: &&Graded| graded.seat == seat && graded.grade >= Grade::Mistake;
        self.moves.iter().filter(is_mistake).filter_map(Graded::kind).collect()
    }

    /// The mistakes and blunders of the people who played, or of everyone if no person did.
    pub fn own_mistakes(&self) -> impl Iterator<Item = (usize, &Graded)> {
        let people: Vec<_> = self.record.players().iter().map(|player| player.is_human()).collect();
        self.moves.iter().enumerate().filter(move |(_, graded)| {
            graded.grade >= Grade::Mistake
                && (people[graded.seat.index()] || !people.contains(&true))
        })
    }
}
