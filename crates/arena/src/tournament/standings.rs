//! Results, folded in the order of the schedule.

use std::collections::BTreeMap;

use serde::Serialize;
use starboard_catalog::Record;
use starboard_game::Seat;
use starboard_game::internal::printable;

use super::{Fixture, Plan};
use crate::Fault;
use crate::statistics::{Rating, Samples, Sprt};

/// All that the standings need of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    winner: Option<Seat>,
    forfeit: Option<(Seat, Fault)>,
}

impl Verdict {
    /// `None` if the game is not over.
    pub fn of(record: &Record) -> Option<Verdict> {
        let forfeit = record.tag("Forfeit").and_then(|tag| {
            let (seat, name) = tag.split_once(' ')?;
            Some((
                Seat::from_number(seat.parse().ok()?)?,
                Fault::ALL.iter().find(|fault| fault.1 == name)?.0,
            ))
        });
        Some(Verdict { winner: record.status().outcome()?.winner(), forfeit })
    }
}

/// A bot's line of the table. Its keys are a contract.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs, reason = "counts of games")]
pub struct Standing {
    pub name: String,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    #[serde(flatten)]
    pub rating: Rating,
    /// By the name of the fault.
    pub forfeits: BTreeMap<&'static str, u64>,
    /// Its place in the plan.
    #[serde(skip)]
    pub(super) bot: usize,
}

/// What `match --json` ends with. Its keys are a contract.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The games that have been counted.
    pub games: u64,
    /// Whether there are none left to play.
    pub finished: bool,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The test of the first bot against the second, if there is one.
    pub sprt: Option<Sprt>,
    seed: u64,
}

/// The running totals of a match, in memory that does not grow with its games.
pub struct Standings<'a> {
    plan: &'a Plan,
    games: u64,
    lines: Vec<(Standing, Samples)>,
    /// For each bot and rival, the points and the games.
    pub(super) cross: BTreeMap<(usize, usize), (f64, u64)>,
    /// The set in progress: its pairing, its games, and each of those bots' points.
    set: (usize, u64, [f64; 4]),
    sprt: Option<Sprt>,
}

impl<'a> Standings<'a> {
    /// Before the first game.
    pub fn new(plan: &'a Plan) -> Standings<'a> {
        let line = |(bot, entrant): (usize, &crate::Entrant)| {
            (
                Standing { name: entrant.name.clone(), bot, ..Standing::default() },
                Samples::default(),
            )
        };
        let (lines, sprt) = (
            plan.entrants.iter().enumerate().map(line).collect(),
            plan.settings.sprt.map(|elos| Sprt::new(elos, [0; 5])),
        );
        Standings { plan, games: 0, lines, cross: BTreeMap::new(), set: Default::default(), sprt }
    }

    /// Counts the next game of the schedule.
    pub fn fold(&mut self, fixture: &Fixture, verdict: Verdict) {
        let (bots, bot_in) = (&self.plan.pairings[fixture.pairing], |seat: Seat| {
            fixture.seats.get(seat.index()).copied()
        });
        let offender = verdict.forfeit.and_then(|(seat, fault)| Some((bot_in(seat)?, fault)));
        // A bot that holds two seats of four cannot win by forfeiting one.
        let winner = verdict.winner.and_then(bot_in).map(|winner| match offender {
            Some((offender, _)) if offender == winner => bots[usize::from(bots[0] == winner)],
            _ => winner,
        });
        for (index, &bot) in bots.iter().enumerate() {
            let line = &mut self.lines[bot].0;
            let (count, points) = match winner {
                None => (&mut line.drawn, 1.0 / bots.len() as f64),
                Some(winner) if winner == bot => (&mut line.won, 1.0),
                Some(_) => (&mut line.lost, 0.0),
            };
            *count += 1;
            self.set.2[index] += points;
            for &rival in bots.iter().filter(|&&rival| rival != bot) {
                let met = self.cross.entry((bot, rival)).or_default();
                *met = (met.0 + points, met.1 + 1);
            }
        }
        if let Some((bot, fault)) = offender {
            *self.lines[bot].0.forfeits.entry(fault.name()).or_default() += 1;
        }
        (self.games, self.set.0, self.set.1) = (self.games + 1, fixture.pairing, self.set.1 + 1);
        if self.set.1 == self.plan.set_length()
            || fixture.round + 1 == self.plan.games_of_a_pairing()
        {
            let (_, games, points) = std::mem::take(&mut self.set);
            bots.iter()
                .zip(points)
                .for_each(|(&bot, points)| self.lines[bot].1.add(games as f64, points));
            self.sprt = self
                .sprt
                .map(|sprt| if games == 2 { sprt.with((2.0 * points[0]) as usize) } else { sprt });
        }
    }

    /// Whether every game has been counted, or a test has reached its verdict.
    pub fn is_finished(&self) -> bool {
        self.games >= self.plan.games() || self.sprt.is_some_and(|sprt| sprt.verdict.is_some())
    }

    /// The table as it stands.
    pub fn summary(&self) -> Summary {
        let (mut lines, (pairing, games, points)) = (self.lines.clone(), self.set);
        self.plan.pairings[pairing]
            .iter()
            .zip(points)
            .for_each(|(&bot, points)| lines[bot].1.add(games as f64, points));
        let rivals = self.plan.set_length() as f64 - 1.0;
        let mut standings: Vec<_> = lines
            .into_iter()
            .map(|(line, samples)| Standing { rating: samples.rating(rivals), ..line })
            .collect();
        standings.sort_by(|a, b| {
            b.rating.score.unwrap_or(-1.0).total_cmp(&a.rating.score.unwrap_or(-1.0))
        });
        Summary {
            games: self.games,
            finished: self.is_finished(),
            standings,
            sprt: self.sprt,
            seed: self.plan.seed(),
        }
    }
}

impl Summary {
    /// The table for people: a row of headings, and then one for each bot. All is safe to print.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let headings = ["", "Bot", "Won", "Drawn", "Lost", "Score", "Elo", "±", "LOS", "Forfeits"];
        let row = |(rank, line): (usize, &Standing)| {
            let Rating { score, elo, error, los } = line.rating;
            let percent = |share: Option<f64>| share.map(|share| format!("{:.1}%", 100.0 * share));
            let figures = [
                percent(score),
                elo.map(|elo| format!("{:+}", elo.round() as i64)),
                error.map(|it| format!("{it:.0}")),
                percent(los),
            ];
            let forfeits: Vec<_> =
                line.forfeits.iter().map(|(fault, count)| format!("{count} {fault}")).collect();
            let counts = [line.won, line.drawn, line.lost].map(|count| count.to_string());
            [
                &[rank.to_string(), printable(&line.name)][..],
                &counts,
                &figures.map(|it| it.unwrap_or("-".into())),
                &[forfeits.join(", ")],
            ]
            .concat()
        };
        [headings.map(String::from).into()]
            .into_iter()
            .chain((1..).zip(&self.standings).map(row))
            .collect()
    }

    /// How a test stands, as a sentence that is safe to print.
    pub fn test(&self) -> Option<String> {
        let (sprt, first) = (self.sprt?, self.standings.iter().find(|line| line.bot == 0)?);
        let verdict = match sprt.verdict {
            Some("H1") => format!("H1 is accepted, so {} passes", printable(&first.name)),
            Some(_) => format!("H0 is accepted, so {} fails", printable(&first.name)),
            None => "no verdict yet".into(),
        };
        Some(format!(
            "SPRT: LLR {:.2} within ±{:.2}, pairs {:?}; {verdict}.",
            sprt.llr, sprt.bound, sprt.pairs
        ))
    }
}
