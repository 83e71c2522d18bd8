use std::fmt;

use starboard_catalog::{AnyPosition, Record};
use starboard_game::{Game, History, Rng};

use super::Plan;
use super::openings::Openings;
use crate::Error;

/// The six orders in which four bots can sit round a table. Each is followed by its reverse.
const ORDERS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 2, 1], [0, 2, 1, 3], [0, 3, 1, 2], [0, 1, 3, 2], [0, 2, 3, 1]];

/// Which game of a match. It is written `22.2`, with both numbers from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    /// Which pairing it belongs to, from 0.
    pub pairing: usize,
    /// Which of that pairing's games it is, from 0.
    pub round: u64,
}

impl GameId {
    /// From a record's `Round` tag, if `plan` has such a pairing.
    pub(super) fn of(record: &Record, plan: &Plan) -> Option<GameId> {
        let (pairing, round) = record.tag("Round")?.split_once('.')?;
        let pairing = pairing.parse::<usize>().ok()?.checked_sub(1)?;
        let round = round.parse::<u64>().ok()?.checked_sub(1)?;
        (pairing < plan.pairings.len()).then_some(GameId { pairing, round })
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.pairing + 1, self.round + 1)
    }
}

impl Plan {
    /// Every game in order. Each pairing plays one opening from each seat, and then the next pairing.
    pub(super) fn game_ids(&self) -> impl Iterator<Item = GameId> + Send + use<> {
        let length = self.set_length();
        let games = self.games_of_a_pairing();
        let pairings = self.pairings.len();
        (0..games).step_by(length as usize).flat_map(move |first| {
            (0..pairings).flat_map(move |pairing| {
                (first..games.min(first + length)).map(move |round| GameId { pairing, round })
            })
        })
    }

    /// The bot in each seat of a game, as its place in the plan.
    pub(super) fn seats(&self, id: GameId) -> Vec<usize> {
        let turned = (id.round % self.set_length()) as usize;
        let bots = self.order_of_play(id).into_iter().cycle().skip(turned);
        bots.take(self.start.start().seats().into()).collect()
    }

    /// Who follows whom in a set of games. Among four that changes with the set and the pairing,
    /// since the bot that moves after a strong one wins far less than the one before it.
    fn order_of_play(&self, id: GameId) -> Vec<usize> {
        let bots = &self.pairings[id.pairing];
        if bots.len() < 4 || self.settings.fixed_order == Some(true) {
            return bots.clone();
        }
        let set = (id.round / self.set_length()) as usize;
        ORDERS[(set + id.pairing) % ORDERS.len()].map(|place| bots[place]).to_vec()
    }

    /// The first game of the set that `id` belongs to.
    pub(super) fn first_of_set(&self, id: GameId) -> GameId {
        GameId { round: id.round - id.round % self.set_length(), ..id }
    }
}

/// One game to be played. It depends on the plan and on its own numbers alone.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// Which it is.
    pub id: GameId,
    /// The bot in each seat, as its place in the plan.
    pub seats: Vec<usize>,
    /// Where it starts.
    pub opening: History<AnyPosition>,
    /// The seed of its players.
    pub seed: u64,
}

/// A plan's fixtures in order. Each set of games has an opening of its own, so that no one opening
/// sways a whole field's results.
pub struct Schedule<'a> {
    plan: &'a Plan,
    ids: Box<dyn Iterator<Item = GameId> + Send>,
    openings: Openings<'a>,
    opening: History<AnyPosition>,
}

impl<'a> Schedule<'a> {
    /// A schedule that starts at the plan's first game.
    pub fn new(plan: &'a Plan) -> Schedule<'a> {
        Schedule {
            plan,
            ids: Box::new(plan.game_ids()),
            openings: Openings::new(plan),
            opening: plan.start.clone(),
        }
    }
}

impl Iterator for Schedule<'_> {
    type Item = Result<Fixture, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let id = self.ids.next()?;
        if id == self.plan.first_of_set(id) {
            self.opening = match self.openings.next(id) {
                Ok(opening) => opening,
                Err(error) => return Some(Err(error)),
            };
        }
        Some(Ok(Fixture {
            id,
            seats: self.plan.seats(id),
            opening: self.opening.clone(),
            seed: Rng::derive(Rng::derive(self.plan.seed(), id.pairing as u64), id.round),
        }))
    }
}
