use starboard_catalog::AnyPosition;
use starboard_game::internal::Rng;
use starboard_game::{Game, History};

use super::Plan;
use super::openings::Openings;
use crate::Error;

/// One game to be played. It depends on the plan and on its own numbers alone.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// Which pairing it belongs to, from 0.
    pub pairing: usize,
    /// Which of that pairing's games it is, from 0.
    pub round: u64,
    /// The bot in each seat, as its place in the plan.
    pub seats: Vec<usize>,
    /// Where it starts.
    pub opening: History<AnyPosition>,
    /// The seed of its players.
    pub seed: u64,
}

/// A plan's fixtures in order. Every pairing plays one opening from each seat, and then the next.
pub struct Schedule<'a> {
    plan: &'a Plan,
    openings: Openings<'a>,
    opening: History<AnyPosition>,
    pairing: usize,
    round: u64,
}

impl<'a> Schedule<'a> {
    /// From the first game.
    pub fn new(plan: &'a Plan) -> Schedule<'a> {
        Schedule {
            plan,
            openings: Openings::new(plan),
            opening: plan.start.clone(),
            pairing: 0,
            round: 0,
        }
    }
}

impl Iterator for Schedule<'_> {
    type Item = Result<Fixture, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Schedule { plan, pairing, round, .. } = *self;
        let (length, games) = (plan.set_length(), plan.games_of_a_pairing());
        if round >= games {
            return None;
        } else if pairing == 0 && round.is_multiple_of(length) {
            self.opening = match self.openings.next() {
                Ok(opening) => opening,
                Err(error) => return Some(Err(error)),
            };
        }
        let is_set_over = (round + 1).is_multiple_of(length) || round + 1 == games;
        (self.pairing, self.round) = match is_set_over {
            false => (pairing, round + 1),
            true if pairing + 1 < plan.pairings.len() => (pairing + 1, round - round % length),
            true => (0, round + 1),
        };
        let bots = plan.pairings[pairing].iter().cycle().skip((round % length) as usize);
        Some(Ok(Fixture {
            pairing,
            round,
            seats: bots.take(plan.start.start().seats().into()).copied().collect(),
            opening: self.opening.clone(),
            seed: Rng::derive(Rng::derive(plan.seed(), pairing as u64), round),
        }))
    }
}
