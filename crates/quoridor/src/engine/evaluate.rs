//! A guess at a position's worth to its mover. The weights were tuned by self-play.

use super::duel::{Duel, Runner};

/// A race that the loser has no wall to change. It is not a proof, since pawns can still jump.
pub(super) const RACE_WON: i32 = 10_000;

const STEP: i32 = 100;
const TO_MOVE: i32 = 110;
/// The worth of a stock of up to four walls, and of each further one.
const STOCK: [i32; 5] = [0, 220, 430, 605, 780];
const SPARE_WALL: i32 = 110;

pub(super) fn evaluate(duel: &Duel) -> i32 {
    let (mover, other) = (&duel.mover, &duel.other);
    // But for jumps, the mover arrives first unless this is negative.
    let lead = other.distance - mover.distance;
    if other.stock == 0 && lead >= 1 {
        return RACE_WON - 20 * mover.distance + lead + i32::from(mover.stock.min(9));
    } else if mover.stock == 0 && lead <= -2 {
        return -RACE_WON + 20 * other.distance + 10 + lead - i32::from(other.stock.min(9));
    }
    let race = match (mover.stock, other.stock) {
        (0, 0) => 4 * (STEP * lead + STEP / 2),
        _ => STEP * lead + TO_MOVE,
    };
    (race + prospects(mover, other) - prospects(other, mover)).clamp(-RACE_WON / 2, RACE_WON / 2)
}

/// Walls are worth more against a pawn with far to go, and steps more near the goal.
fn prospects(own: &Runner, other: &Runner) -> i32 {
    let (stock, nearness) = (i32::from(own.stock.min(12)), (8 - own.distance).max(0));
    STOCK[stock.min(4) as usize]
        + SPARE_WALL * (stock - 4).max(0)
        + 11 * stock * other.distance.min(16) / 4
        + 5 * nearness * nearness
}
