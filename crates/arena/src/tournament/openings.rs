//! The positions that games start from.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use starboard_catalog::{AnyEngine, AnyPosition, GameKind, Options, Record, pgn};
use starboard_files::{LINE_LIMIT, Lines, display_path};
use starboard_game::internal::Rng;
use starboard_game::{Engine, Game, History, Level, Limits, Score, Stop};

use super::Plan;
use crate::Error;

const SHORTEST: usize = 4;
const TRIES: usize = 16;
const JUDGING_NODES: u64 = 4000;
/// An opening is balanced if neither side leads by more than this. A clear edge is 100.
const BALANCED: u32 = 50;

/// Each opening in a PGN, or on a line of a file, as PGN.
pub fn read_openings(path: &Path, kind: GameKind, options: &Options) -> Result<Vec<String>, Error> {
    let (name, start) =
        (display_path(path), *starboard_catalog::read(kind, "", options)?.record.start());
    let lines = Lines::open(path, LINE_LIMIT)?.collect::<Result<Vec<_>, _>>()?;
    let is_opening =
        |line: &&String| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let readings: Vec<_> = match lines
        .iter()
        .find(is_opening)
        .is_some_and(|line| pgn::resembles(line))
    {
        true => (1..)
            .zip(pgn::games(lines.into_iter().map(Ok::<_, Error>)))
            .map(|(n, game)| (format!("game {n}"), game))
            .collect(),
        false => {
            let read = |line: &str| {
                starboard_catalog::read(kind, if line.trim() == "-" { "" } else { line }, options)
            };
            (1..)
                .zip(&lines)
                .filter(|(_, line)| is_opening(line))
                .map(|(n, line)| (format!("line {n}"), read(line)))
                .collect()
        }
    };
    if readings.is_empty() {
        return Err(Error::Input(format!("{name} has no opening")));
    }
    let check = |(place, reading): (String, Result<starboard_catalog::Reading, _>)| {
        let fault = match reading.map(|reading| reading.record.history()) {
            Ok(game) if game.start().initial() != start => {
                format!("it is of {}", game.start().title())
            }
            Ok(game) if game.status().to_move().is_none() => "the game is over there".into(),
            Ok(game) => return Ok(pgn::write(&Record::of(&game))),
            Err(fault) => starboard_catalog::Error::to_string(&fault),
        };
        Err(Error::Input(format!("{name}: {place}: {fault}")))
    };
    readings.into_iter().map(check).collect()
}

/// One opening after another, without end.
pub(super) struct Openings<'a> {
    plan: &'a Plan,
    count: u64,
    plies: usize,
    seen: HashSet<u64>,
    /// The gentlest level plays the moves, and the full engine judges them.
    player: AnyEngine,
    judge: AnyEngine,
}

impl<'a> Openings<'a> {
    pub(super) fn new(plan: &'a Plan) -> Openings<'a> {
        let engine = |level| AnyEngine::new(plan.start.start().kind(), level, 1);
        let plies = plan.settings.opening_plies.unwrap_or(SHORTEST);
        Openings {
            plan,
            count: 0,
            plies,
            seen: HashSet::new(),
            player: engine(Level::new(1)),
            judge: engine(None),
        }
    }

    pub(super) fn next(&mut self) -> Result<History<AnyPosition>, Error> {
        let (start, index) = (&self.plan.start, self.count);
        self.count += 1;
        match self.plan.settings.openings.as_deref() {
            Some(listed @ [_, ..]) => {
                let text = &listed[(index % listed.len() as u64) as usize];
                let reading =
                    starboard_catalog::read(start.start().kind(), text, &Options::default())?;
                Ok(reading.record.history().with_draw_rules(start.draw_rules()))
            }
            _ if self.plies == 0 => Ok(start.clone()),
            _ => Ok(self.invent(Rng::new(Rng::derive(!self.plan.seed(), index)))),
        }
    }

    /// A new and balanced opening if there is one to be found, and else the nearest to that.
    fn invent(&mut self, mut rng: Rng) -> History<AnyPosition> {
        let (mut best, mut repeats) = (((true, u32::MAX), self.plan.start.clone()), 0);
        for _ in 0..TRIES {
            let Some(game) = self.random(rng.next_u64()) else { continue };
            let is_known = self.seen.contains(&key(&game));
            repeats += usize::from(is_known);
            let flaw =
                (is_known, if is_known && !best.0.0 { u32::MAX } else { self.imbalance(&game) });
            if flaw <= best.0 {
                best = (flaw, game);
            }
            if flaw <= (false, BALANCED) {
                break;
            }
        }
        // Once this length is running out, openings grow.
        if repeats >= TRIES / 4 && self.plan.settings.opening_plies.is_none() {
            self.plies = (self.plies + 1).min(4 * SHORTEST);
        }
        self.seen.insert(key(&best.1));
        best.1
    }

    fn random(&mut self, seed: u64) -> Option<History<AnyPosition>> {
        let mut game = self.plan.start.clone();
        self.player.new_game(seed);
        for _ in 0..self.plies {
            game.play(self.player.go(&game, &Limits::default(), &Stop::new(), &mut |_| {}).best()?)
                .ok()?;
        }
        game.status().to_move().map(|_| game)
    }

    fn imbalance(&mut self, game: &History<AnyPosition>) -> u32 {
        let mut limits = Limits::default();
        limits.nodes = Some(JUDGING_NODES);
        self.judge.new_game(0);
        match self
            .judge
            .go(game, &limits, &Stop::new(), &mut |_| {})
            .lines
            .first()
            .map(|line| line.score)
        {
            Some(Score::Estimate(value)) => value.unsigned_abs(),
            Some(Score::Win(plies) | Score::Loss(plies)) => u32::MAX - plies,
            _ => 0,
        }
    }
}

fn key(game: &History<AnyPosition>) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(game.position().fen())
}
