//! The levels as opponents: their names, how they play, and their ratings.

use starboard_game::Level;

use crate::GameKind;

/// The planets, from the smallest.
const NAMES: [&str; 8] =
    ["Mercury", "Mars", "Venus", "Earth", "Neptune", "Uranus", "Saturn", "Jupiter"];

/// Level 1's rating, from which the others are measured.
const LOWEST_RATING: f64 = 200.0;

/// The games in each match of the ladder, in which every level plays the one below it.
pub const LADDER_GAMES: u32 = 200;

/// One level in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    /// The game.
    pub game: GameKind,
    /// The level.
    pub level: Level,
}

impl Opponent {
    /// Every level of `game`, the weakest first.
    pub fn all(game: GameKind) -> impl Iterator<Item = Opponent> {
        (1..).map_while(Level::new).map(move |level| Opponent { game, level })
    }

    /// The level that a player with `rating` has the most even game against.
    pub fn nearest(game: GameKind, rating: i32) -> Opponent {
        let nearest = Opponent::all(game).min_by_key(|one| one.rating().abs_diff(rating));
        nearest.unwrap_or(Opponent { game, level: Level::MAX })
    }

    fn index(self) -> usize {
        usize::from(self.level.number() - 1)
    }

    /// Its planet. A stronger level has a larger one.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// How it plays, in a line.
    pub fn style(self) -> &'static str {
        let styles = match self.game {
            GameKind::Connect4 => [
                "Drops its discs wherever they fall.",
                "Takes a win and blocks yours, but has no plan.",
                "Builds rows and columns, and overlooks diagonals.",
                "Looks a move or two ahead, and spots a simple trap.",
                "Looks two or three moves ahead, and sets traps of its own.",
                "Knows whose threats will win as the board fills.",
                "Looks five moves ahead, and solves the endgame.",
                "Never errs on the classic board, and waits for you to.",
            ],
            GameKind::Quoridor => [
                "Wanders towards its goal, and puts walls anywhere.",
                "Runs for its goal, and may throw a wall when behind.",
                "Plays on impulse, and ignores your reply.",
                "Expects your reply, but overlooks many a wall.",
                "Looks two moves ahead, and trusts a short path too far.",
                "Plans its walls several moves ahead, with a blind spot or two.",
                "Searches over twice as much, and seldom misses a wall.",
                "Weighs 75,000 positions for every move.",
            ],
        };
        styles[self.index()]
    }

    /// Its points in the ladder's match against the level below. The `ladder` example of `arena`
    /// plays those matches again, and fails if they come out otherwise.
    pub fn ladder_points(self) -> Option<f64> {
        let points = match self.game {
            GameKind::Connect4 => [189.0, 180.5, 155.0, 161.0, 149.5, 169.0, 199.5],
            GameKind::Quoridor => [193.0, 190.0, 176.0, 151.0, 151.5, 139.0, 172.5],
        };
        Some(points[self.index().checked_sub(1)?])
    }

    /// Its Elo rating under the usual rules, to the nearest 10.
    pub fn rating(self) -> i32 {
        let so_far = Opponent::all(self.game).take(self.index() + 1);
        let lead: f64 = so_far.filter_map(Opponent::ladder_points).map(elo_difference).sum();
        ((LOWEST_RATING + lead) / 10.0).round() as i32 * 10
    }
}

/// The lead in Elo that `points` in a ladder's match show. One drawn game is added, so that a clean
/// sweep has a finite lead.
fn elo_difference(points: f64) -> f64 {
    400.0 * ((points + 0.5) / (f64::from(LADDER_GAMES) - points + 0.5)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_match_shows_no_lead_and_ten_to_one_shows_400() {
        assert_eq!(elo_difference(100.0), 0.0);
        assert!((elo_difference(201.0 * 10.0 / 11.0 - 0.5) - 400.0).abs() < 1e-9);
    }

    #[test]
    fn each_level_is_the_nearest_to_its_own_rating() {
        for game in GameKind::ALL {
            assert!(Opponent::all(game).is_sorted_by_key(Opponent::rating));
            for opponent in Opponent::all(game) {
                assert_eq!(Opponent::nearest(game, opponent.rating() + 40), opponent);
            }
        }
    }
}
