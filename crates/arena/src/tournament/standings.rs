//! Results, folded in the order of the schedule.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::Serialize;
use starboard_catalog::Record;
use starboard_game::Seat;
use starboard_game::text::{counted, printable};

use super::{GameId, Plan};
use crate::Fault;
use crate::rating::{Evidence, Rating};
use crate::sprt::Sprt;

/// A test ends with no verdict once this many pairs in a row have been repeats.
const MOST_REPEATED_PAIRS: u64 = 100;

/// All that the standings need of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    winner: Option<Seat>,
    /// Each seat's forfeit, if any.
    pub(super) forfeits: [Option<Fault>; 4],
    /// A hash of its start, its moves and its result.
    game_hash: u64,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Verdict {
    /// The verdict of a record, or `None` if its game is not over.
    pub fn of(record: &Record) -> Option<Verdict> {
        let mut forfeits = [None; 4];
        let read = |part: &str| {
            let (seat, name) = part.trim().split_once(' ')?;
            let fault = Fault::ALL.iter().find(|fault| fault.1 == name)?.0;
            Some((Seat::from_number(seat.parse().ok()?)?, fault))
        };
        for (seat, fault) in record.tag("Forfeit").unwrap_or_default().split(',').filter_map(read) {
            forfeits[seat.index()] = Some(fault);
        }
        let game = record.history();
        let winner = record.declared().or(game.status().outcome())?.winner();
        let game_hash = hash((game.start(), game.moves(), winner.map(Seat::number)));
        Some(Verdict { winner, forfeits, game_hash })
    }

    /// Each of `bots`' points, where `seats` has the bot in each seat.
    pub(super) fn points(&self, bots: &[usize], seats: &[usize]) -> Vec<f64> {
        let offended = |bot: usize| {
            seats.iter().zip(self.forfeits).any(|(&it, fault)| it == bot && fault.is_some())
        };
        // A bot that holds two seats of four cannot win by forfeiting one.
        let winner = self.winner.and_then(|seat| seats.get(seat.index()).copied());
        let winner = winner.filter(|&winner| !offended(winner));
        let is_scoring = |bot: usize| winner.map_or(!offended(bot), |winner| winner == bot);
        let share = 1.0 / bots.iter().filter(|&&bot| is_scoring(bot)).count().max(1) as f64;
        bots.iter().map(|&bot| if is_scoring(bot) { share } else { 0.0 }).collect()
    }
}

/// A bot's line of the table. Its keys are a contract.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[allow(missing_docs, reason = "counts of games")]
pub struct Standing {
    /// From 1. Bots that tie share one.
    pub rank: usize,
    pub name: String,
    pub won: u64,
    pub drawn: u64,
    pub lost: u64,
    /// Its share of the points.
    pub score: Option<f64>,
    #[serde(flatten)]
    pub rating: Rating,
    /// Its forfeits, counted by the name of the fault.
    pub forfeits: BTreeMap<&'static str, u64>,
    /// Its place in the plan.
    #[serde(skip)]
    pub(super) bot: usize,
    #[serde(skip)]
    points: f64,
}

/// What `match --json` ends with. Its keys are a contract.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The games that have been counted.
    pub games: u64,
    /// Those among them that only repeated earlier ones, and are no evidence for a rating or a test.
    pub repeated: u64,
    /// Whether there are none left to play.
    pub finished: bool,
    /// Whether Elo is measured from the match's anchor.
    pub anchored: bool,
    #[serde(skip)]
    is_anchor_unrated: bool,
    /// The bots' lines, the best first.
    pub standings: Vec<Standing>,
    /// The test of the first bot against the second, if there is one.
    pub sprt: Option<Sprt>,
    seed: u64,
}

/// The games from one opening, in which each bot of a pairing takes each seat.
#[derive(Clone, Default)]
struct Set {
    pairing: usize,
    games: u64,
    points: [f64; 4],
    /// Whether any of its games is new.
    is_new: bool,
}

/// The running totals of a match. It keeps nothing of a game but a hash.
pub struct Standings<'a> {
    plan: &'a Plan,
    games: u64,
    repeated: u64,
    /// The sets since the last that was new.
    repeated_sets: u64,
    lines: Vec<Standing>,
    /// For each bot and rival, the points and the games.
    pub(super) cross: BTreeMap<(usize, usize), (f64, u64)>,
    seen: HashSet<u64>,
    set: Set,
    evidence: Evidence,
    sprt: Option<Sprt>,
}

impl<'a> Standings<'a> {
    /// The standings before the first game.
    pub fn new(plan: &'a Plan) -> Standings<'a> {
        let line = |(bot, entrant): (usize, &crate::Entrant)| Standing {
            name: entrant.name.clone(),
            bot,
            ..Standing::default()
        };
        Standings {
            plan,
            games: 0,
            repeated: 0,
            repeated_sets: 0,
            lines: plan.entrants.iter().enumerate().map(line).collect(),
            cross: BTreeMap::new(),
            seen: HashSet::new(),
            set: Set::default(),
            evidence: Evidence::new(plan.entrants.len()),
            sprt: plan.settings.sprt.map(|elos| Sprt::new(elos, [0; 5])),
        }
    }

    /// Counts the next game of the schedule.
    pub fn fold(&mut self, id: GameId, verdict: Verdict) {
        let bots = &self.plan.pairings[id.pairing];
        let seats = self.plan.seats(id);
        for (index, (&bot, points)) in bots.iter().zip(verdict.points(bots, &seats)).enumerate() {
            let line = &mut self.lines[bot];
            match points {
                1.0 => line.won += 1,
                0.0 => line.lost += 1,
                _ => line.drawn += 1,
            }
            line.points += points;
            let mut faults = seats.iter().zip(verdict.forfeits).filter(|(it, _)| **it == bot);
            if let Some(fault) = faults.find_map(|(_, fault)| fault) {
                *line.forfeits.entry(fault.name()).or_default() += 1;
            }
            self.set.points[index] += points;
            for &rival in bots.iter().filter(|&&rival| rival != bot) {
                let met = self.cross.entry((bot, rival)).or_default();
                *met = (met.0 + points, met.1 + 1);
            }
        }
        self.games += 1;
        self.set.pairing = id.pairing;
        self.set.games += 1;
        self.set.is_new |= self.seen.insert(hash((seats, verdict.game_hash)));
        let is_last = id.round + 1 == self.plan.games_of_a_pairing();
        if self.set.games == self.plan.set_length() || is_last {
            self.close_set();
        }
    }

    /// Adds the set to the ratings if any game in it is new. Dropping a part would favour one seat.
    fn close_set(&mut self) {
        let set = std::mem::take(&mut self.set);
        if !set.is_new {
            self.repeated += set.games;
            self.repeated_sets += 1;
            return;
        }
        self.repeated_sets = 0;
        let bots = &self.plan.pairings[set.pairing];
        self.evidence.add(bots, &set.points[..bots.len()]);
        // A game that both bots forfeited tells nothing of either.
        if set.games == 2 && set.points[0] + set.points[1] == 2.0 {
            self.sprt = self.sprt.map(|sprt| sprt.with((2.0 * set.points[0]) as usize));
        }
    }

    /// Whether every game has been counted, or a test has reached its verdict or never can.
    pub fn is_finished(&self) -> bool {
        let listed = self.plan.settings.openings.as_ref().map_or(0, Vec::len) as u64;
        let is_stuck = self.plan.settings.games.is_none()
            && self.repeated_sets >= MOST_REPEATED_PAIRS.max(listed);
        self.games >= self.plan.games()
            || self.sprt.is_some_and(|sprt| sprt.verdict.is_some() || is_stuck)
    }

    /// The table as it stands.
    pub fn summary(&self) -> Summary {
        let mut ratings = self.evidence.ratings(self.plan.anchor);
        let is_anchor_unrated = self.plan.anchor.is_some_and(|(bot, _)| ratings[bot].elo.is_none());
        if is_anchor_unrated {
            ratings = self.evidence.ratings(None);
        }
        let mut standings = self.lines.clone();
        for (line, rating) in standings.iter_mut().zip(ratings) {
            let games = line.won + line.drawn + line.lost;
            line.score = (games > 0).then(|| line.points / games as f64);
            line.rating = rating;
        }
        standings.sort_by(|a, b| self.ranking_key(b).total_cmp(&self.ranking_key(a)));
        for index in 0..standings.len() {
            let is_tied = index > 0
                && self.ranking_key(&standings[index]) == self.ranking_key(&standings[index - 1]);
            standings[index].rank = if is_tied { standings[index - 1].rank } else { index + 1 };
        }
        Summary {
            games: self.games,
            repeated: self.repeated,
            finished: self.is_finished(),
            anchored: self.plan.anchor.is_some() && !is_anchor_unrated,
            is_anchor_unrated,
            standings,
            sprt: self.sprt,
            seed: self.plan.seed(),
        }
    }

    /// The value that bots are ranked by. In a gauntlet the others' scores are against the first
    /// bot, so that one is ranked as an even score.
    fn ranking_key(&self, line: &Standing) -> f64 {
        let is_the_first = line.bot == 0 && self.plan.settings.gauntlet == Some(true);
        match line.score {
            Some(score) if is_the_first && score > 0.0 => 1.0 / self.plan.set_length() as f64,
            score => score.unwrap_or(-1.0),
        }
    }
}

impl Summary {
    /// The table for people: a row of headings, and then one for each bot. All is safe to print.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let headings = ["", "Bot", "Won", "Drawn", "Lost", "Score", "Elo", "±", "LOS", "Forfeits"];
        let row = |line: &Standing| {
            let Rating { elo, error, los } = line.rating;
            let percent = |share: Option<f64>| share.map(|share| format!("{:.1}%", 100.0 * share));
            let figures = [
                percent(line.score),
                elo.map(|elo| format!("{:+}", elo.round() as i64)),
                error.map(|it| format!("{it:.0}")),
                percent(los),
            ];
            let forfeits: Vec<_> =
                line.forfeits.iter().map(|(fault, count)| format!("{count} {fault}")).collect();
            let counts = [line.won, line.drawn, line.lost].map(|count| count.to_string());
            [
                &[line.rank.to_string(), printable(&line.name)][..],
                &counts,
                &figures.map(|it| it.unwrap_or("-".into())),
                &[forfeits.join(", ")],
            ]
            .concat()
        };
        [headings.map(String::from).into()]
            .into_iter()
            .chain(self.standings.iter().map(row))
            .collect()
    }

    /// What is said under the table, in sentences that are safe to print.
    pub fn remarks(&self) -> Vec<String> {
        let repeats = (self.repeated > 0).then(|| {
            format!(
                "{} only repeated earlier ones, and the ratings leave them out. More openings would tell more.",
                counted(self.repeated, "game")
            )
        });
        let adrift = self.is_anchor_unrated.then(|| {
            "The anchor won or lost every game, so Elo is not measured from it. A closer one would do.".into()
        });
        let has_unrated = self.standings.iter().any(|line| line.rating.elo.is_none());
        let unrated = (self.finished && has_unrated).then(|| {
            "A bot has no Elo if it won or lost every game against the rated bots. More games may give it one.".into()
        });
        repeats.into_iter().chain(unrated).chain(adrift).chain(self.test()).collect()
    }

    fn test(&self) -> Option<String> {
        let sprt = self.sprt?;
        let first = self.standings.iter().find(|line| line.bot == 0)?;
        let verdict = match sprt.verdict {
            Some("H1") => format!("H1 is accepted, so {} passes", printable(&first.name)),
            Some(_) => format!("H0 is accepted, so {} fails", printable(&first.name)),
            None if self.finished => "no verdict".into(),
            None => "no verdict yet".into(),
        };
        Some(format!(
            "SPRT: LLR {:.2} within ±{:.2}, pairs {:?}; {verdict}.",
            sprt.llr, sprt.bound, sprt.pairs
        ))
    }
}
