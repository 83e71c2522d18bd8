//! A whole game, judged.

use starboard_catalog::{Options, Record};
use starboard_game::internal::{counted, printable};
use starboard_game::{Game as _, History, Outcome, Seat, Stop};

use crate::assess::Outlook;
use crate::{Assessor, Error, Grade, Graded};

/// A move that drops the chances by 0.1 is 80% accurate, and one that drops them by 0.3 is 52%.
const STRICTNESS: f32 = 2.2;
/// So that one blunder does not take a game's accuracy to nothing.
const LEAST_ACCURACY: f32 = 10.0;
/// With chances beyond this any move will do, so those moves count for little.
const DECIDED: f32 = 0.9;
const DECIDED_WEIGHT: f32 = 0.1;
/// Chances below this are those of a game that is being lost.
const LOSING: f32 = -0.3;

/// The main line of a record, with a grade for each move.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game.
    pub record: Record,
    /// In order.
    pub moves: Vec<Graded>,
    /// From the start, and after each move.
    pub(crate) outlooks: Vec<Outlook>,
}

impl Review {
    /// Works from the end, so that each search finds the next position's in its table. `progress`
    /// is told how many moves are done.
    pub fn of(
        record: &Record,
        stop: &Stop,
        progress: &mut dyn FnMut(usize),
    ) -> Result<Review, Error> {
        let (mut game, mut assessor) = (record.history(), Assessor::new(record.start().kind()));
        let (mut outlooks, mut moves) = (vec![assessor.assess(&game, stop)], Vec::new());
        let forced = record.forced_plies();
        while let Some(m) = game.undo() {
            if game.moves().len() < forced {
                let after = outlooks[moves.len()];
                moves.extend(Graded::forced(*game.position(), m, &after));
                // Nobody had a choice, so the graph starts from where the opening ends.
                outlooks.push(Outlook { status: game.status(), best: None, ..after });
                continue;
            }
            // The players of a record may have gone on past a draw.
            let afresh = game.status().to_move().is_none().then(|| History::new(*game.position()));
            let game = afresh.as_ref().unwrap_or(&game);
            let before = assessor.assess(game, stop);
            let graded =
                Graded::of(game, m, [&before, &outlooks[moves.len()]], &mut assessor, stop);
            moves.push(graded.filter(|_| !stop.is_requested()).ok_or(Error::Stopped)?);
            outlooks.push(before);
            progress(moves.len());
        }
        moves.reverse();
        outlooks.reverse();
        Ok(Review { record: record.clone(), moves, outlooks })
    }

    /// The first seat's chances, from -1 to 1, at the start and after each move.
    pub fn graph(&self) -> Vec<f32> {
        self.outlooks.iter().map(|outlook| outlook.chances[0]).collect()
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

    /// From 0 to 100, if `seat` has moved: halfway between the plain and the harmonic mean of its
    /// moves' accuracies, so that a few bad moves tell.
    pub fn accuracy(&self, seat: Seat) -> Option<f32> {
        let (mut weights, mut plain, mut harmonic) = (0.0, 0.0, 0.0);
        for graded in self.moves.iter().filter(|it| it.seat == seat && it.grade != Grade::Opening) {
            let accuracy = 100.0 * libm::expf(-STRICTNESS * graded.drop());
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
        let costliest = || {
            errors.clone().max_by(|&a, &b| self.moves[a].drop().total_cmp(&self.moves[b].drop()))
        };
        errors.clone().rfind(is_fatal).filter(|_| winner.is_some()).or_else(costliest)
    }

    /// The colour, and the player's name if there is one.
    pub(crate) fn who(&self, seat: Seat) -> String {
        let colour = self.record.start().seat_name(seat);
        self.record
            .player(seat)
            .map_or(colour.into(), |name| format!("{colour} ({})", printable(name)))
    }

    /// A line for each player, and one for the turning point.
    pub fn summary(&self, options: &Options) -> Vec<String> {
        let player = |seat| {
            let count = |grade: Grade| {
                let count =
                    self.moves.iter().filter(|it| (it.seat, it.grade) == (seat, grade)).count();
                (count > 0).then(|| format!(", {}", counted(count as u64, grade.name())))
            };
            let counts: String = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]
                .into_iter()
                .filter_map(count)
                .collect();
            Some(format!("{}: {:.0}% accurate{counts}.", self.who(seat), self.accuracy(seat)?))
        };
        let turn = self.turning_point().map(|index| {
            let Graded { position, seat, m, .. } = &self.moves[index];
            let name = crate::coach::move_name(position, *m, options);
            format!("Turning point: ply {}, {}'s {name}.", index + 1, position.seat_name(*seat))
        });
        self.seats().filter_map(player).chain(turn).collect()
    }

    /// The mistakes and blunders of the people who played, or of everyone if no person did.
    pub fn own_mistakes(&self) -> impl Iterator<Item = (usize, &Graded)> {
        let people: Vec<_> = self.record.players().iter().map(|who| who.is_human()).collect();
        self.moves.iter().enumerate().filter(move |(_, graded)| {
            graded.grade >= Grade::Mistake
                && (people[graded.seat.index()] || !people.contains(&true))
        })
    }
}
