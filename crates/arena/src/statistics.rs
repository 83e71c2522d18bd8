//! Elo with its error, and the sequential test.
//!
//! The games from one opening are not independent, so both take such a set as one sample.

use std::f64::consts::{LN_10, SQRT_2};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_963_984_540_054;
/// Fewer than this say nothing about their own spread.
const FEWEST_SETS: u64 = 3;
/// The chance of either wrong verdict.
const RISK: f64 = 0.05;

/// A player's points, summed in sets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Samples {
    sets: u64,
    games: f64,
    points: f64,
    games_squared: f64,
    points_squared: f64,
    products: f64,
}

/// A player's strength against those whom it met. Each part is `None` where it is not defined.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Rating {
    /// The share of the points.
    pub score: Option<f64>,
    /// The difference in Elo.
    pub elo: Option<f64>,
    /// Half the width of its 95% interval.
    pub error: Option<f64>,
    /// The likelihood of superiority.
    pub los: Option<f64>,
}

impl Samples {
    /// Adds a set of `games` that brought `points`.
    pub fn add(&mut self, games: f64, points: f64) {
        self.sets += 1;
        self.games += games;
        self.points += points;
        self.games_squared += games * games;
        self.points_squared += points * points;
        self.products += games * points;
    }

    /// Where each game had this many `rivals`, all of whom could win it.
    pub fn rating(&self, rivals: f64) -> Rating {
        let score = self.points / self.games;
        let spread =
            self.points_squared - 2.0 * score * self.products + score * score * self.games_squared;
        let deviation =
            Some(spread.sqrt() / self.games).filter(|_| spread > 1e-6 && self.sets >= FEWEST_SETS);
        let elo = |score: f64| {
            Some(400.0 * (rivals * score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
        };
        let across = |reach: f64| Some((elo(score + reach)? - elo(score - reach)?) / 2.0);
        // For an interval that would pass 0% or 100%.
        let by_slope =
            |reach: f64| elo(score).map(|_| reach * 400.0 / LN_10 / (score * (1.0 - score)));
        let lead = score - 1.0 / (rivals + 1.0);
        Rating {
            score: score.is_finite().then_some(score),
            elo: elo(score),
            error: deviation.and_then(|it| across(Z * it).or_else(|| by_slope(Z * it))),
            los: deviation.map(|it| 0.5 + 0.5 * libm::erf(lead / it / SQRT_2)),
        }
    }
}

/// A test of whether a player is `elo1` stronger than another, or only `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    /// The pairs of games that brought 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratio at which either hypothesis is accepted, without its sign.
    pub bound: f64,
    /// `H1` or `H0`, once one is accepted.
    pub verdict: Option<&'static str>,
}

impl Sprt {
    /// The test after these pairs. It is Van den Bergh's generalised SPRT, in logistic Elo.
    pub fn new([elo0, elo1]: [f64; 2], pairs: [u64; 5]) -> Sprt {
        // No result is quite impossible.
        let counts = pairs.map(|count| (count as f64).max(1e-3));
        let llr = match pairs {
            [0, 0, 0, 0, 0] => 0.0,
            _ => best_likelihood(counts, elo1) - best_likelihood(counts, elo0),
        };
        let bound = ((1.0 - RISK) / RISK).ln();
        let verdict = (llr.abs() >= bound).then_some(if llr > 0.0 { "H1" } else { "H0" });
        Sprt { elo0, elo1, pairs, llr, bound, verdict }
    }

    /// After one more pair, which brought this many half points.
    #[must_use]
    pub fn with(mut self, half_points: usize) -> Sprt {
        self.pairs[half_points] += 1;
        Sprt::new([self.elo0, self.elo1], self.pairs)
    }
}

/// The log-likelihood of `counts`, less a constant, under the likeliest distribution with this Elo.
/// That has each observed share divided by 1 + λ(score − mean), for the λ that gives the mean.
fn best_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let terms = || [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().map(|score| score - mean).zip(counts);
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let lambda = (low + high) / 2.0;
        let excess: f64 = terms().map(|(gap, count)| count * gap / (1.0 + lambda * gap)).sum();
        (low, high) = if excess > 0.0 { (lambda, high) } else { (low, lambda) };
    }
    -terms().map(|(gap, count)| count * ((low + high) / 2.0 * gap).ln_1p()).sum::<f64>()
}
