//! Every placing of two pawns among fixed walls, solved at once. Jumps and zugzwang make this
//! differ from comparing distances.
//!
//! Each pawn's squares are numbered from its own first rank, so that a table serves either colour.

use starboard_game::Score;

use crate::Square;
use crate::board::{Maze, squares};

/// What a position is worth to one player. More is better: a loss in so many moves counts up from
/// 1, and a win down from 254.
pub(super) type Worth = u8;
/// No such position, or no such move.
pub(super) const NOTHING: Worth = 0;
const DRAW: Worth = 127;
const HOME: Worth = 254;

/// The worth of a position to the player who moved into it, from its worth to the one who is to move.
#[inline]
fn to_rival(worth: Worth) -> Worth {
    if worth == NOTHING { NOTHING } else { u8::MAX - worth - u8::from(worth <= DRAW) }
}

/// The score of a move, from the worth to its maker of the position after it.
pub(super) fn score_of(worth: Worth) -> Score {
    match worth {
        DRAW => Score::Draw,
        ..DRAW => Score::Loss(2 * u32::from(worth)),
        _ => Score::Win(2 * u32::from(HOME - worth) + 1),
    }
}

/// The shape of the tables for one size of board. A table has a row for each square of one pawn,
/// and a column for each of the other's, leaving out their goals.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub(super) size: usize,
}

impl Track {
    pub(super) fn side(self) -> usize {
        self.size * (self.size - 1)
    }

    pub(super) fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub(super) fn number(self, player: usize, square: Square) -> usize {
        let rank = if player == 0 { square.rank() } else { self.size - 1 - square.rank() };
        self.size * rank + square.file()
    }

    pub(super) fn mirrored(self, number: usize) -> usize {
        number + self.size - 1 - 2 * (number % self.size)
    }

    /// For each player, the worth of every position that it has just moved into. `by_walls` is the
    /// best that each could get by placing a wall instead. A game too long for a byte gives `None`.
    pub(super) fn solve(self, maze: Maze, by_walls: [&[Worth]; 2]) -> Option<[Vec<Worth>; 2]> {
        let runners = [0, 1].map(|player| Runner::new(self, maze, player));
        let mut tables = [0, 1].map(|player| runners[player].first_guess(&runners[1 - player]));
        let (side, mut best) = (self.side(), vec![NOTHING; self.cells()]);
        // Each sweep carries the results one ply further from the ends.
        for sweep in 0.. {
            let player = sweep % 2;
            best.copy_from_slice(by_walls[player]);
            runners[player].improve(&mut best, &tables[player]);
            best.iter_mut().for_each(|worth| *worth = to_rival(*worth));
            let mut changes = 0;
            for (column, row) in tables[1 - player].chunks_exact_mut(side).take(side).enumerate() {
                for (cell, source) in row.iter_mut().zip(best.chunks_exact(side)) {
                    changes |= std::mem::replace(cell, source[column]) ^ source[column];
                }
            }
            if changes == 0 && sweep > 0 {
                break;
            }
        }
        tables.iter_mut().for_each(|table| table.truncate(self.cells()));
        tables.iter().all(|table| !table.contains(&(DRAW + 1))).then_some(tables)
    }
}

/// One pawn's moves.
struct Runner {
    track: Track,
    player: usize,
    /// The squares from which it can reach its goal.
    live: u128,
    /// From a row to a row.
    steps: Vec<[usize; 2]>,
    /// From a cell to a cell.
    jumps: Vec<[usize; 2]>,
    /// The cells where the other pawn stands in its only way.
    stuck: Vec<usize>,
    /// The cells where both pawns would share a square.
    shared: Vec<usize>,
}

impl Runner {
    fn new(track: Track, maze: Maze, player: usize) -> Runner {
        let (size, side) = (track.size, track.side());
        let goal = ((1 << size) - 1) << if player == 0 { 9 * (size - 1) } else { 0 };
        let live = maze.flood(goal);
        let (mut steps, mut jumps) = (Vec::with_capacity(4 * side), Vec::with_capacity(8 * side));
        let (mut stuck, mut shared) = (Vec::new(), Vec::with_capacity(side));
        let column = |square| Some(track.number(1 - player, square)).filter(|&it| it < side);
        for from in squares(live & !goal) {
            let (row, neighbours) = (track.number(player, from), maze.pawn_targets(from.bit(), 0));
            shared.extend(column(from).map(|column| side * row + column));
            for next in squares(neighbours) {
                steps.push([row, track.number(player, next)]);
                let Some(column) = column(next) else { continue };
                let (cell, targets) =
                    (side * row + column, maze.pawn_targets(from.bit(), next.bit()));
                let landing = |to| [cell, side * track.number(player, to) + column];
                jumps.extend(squares(targets & !neighbours).map(landing));
                stuck.extend((targets == 0).then_some(cell));
            }
        }
        Runner { track, player, live, steps, jumps, stuck, shared }
    }

    /// A draw wherever the game goes on, and with rows for the goal.
    fn first_guess(&self, other: &Runner) -> Vec<Worth> {
        let (track, side) = (self.track, self.track.side());
        let mut columns = vec![NOTHING; side + track.size];
        squares(other.live)
            .for_each(|square| columns[track.number(other.player, square)] = u8::MAX);
        let mut table = vec![NOTHING; side * (side + track.size)];
        for square in squares(self.live) {
            let number = track.number(self.player, square);
            let (row, worth) =
                (&mut table[side * number..][..side], if number < side { DRAW } else { HOME });
            row.iter_mut().zip(&columns).for_each(|(cell, mask)| *cell = worth & mask);
            if let Some(shared) = row.get_mut(track.number(other.player, square)) {
                *shared = NOTHING;
            }
        }
        table
    }

    /// Raises each cell of `best` to the worth of the best pawn move from it.
    fn improve(&self, best: &mut [Worth], after: &[Worth]) {
        let side = self.track.side();
        for &[from, to] in &self.steps {
            let cells = best[side * from..][..side].iter_mut().zip(&after[side * to..][..side]);
            cells.for_each(|(best, &worth)| *best = worth.max(*best));
        }
        self.jumps.iter().for_each(|&[from, to]| best[from] = best[from].max(after[to]));
        for &cell in &self.stuck {
            // Only a player with no wall to place may pass.
            best[cell] = if best[cell] == NOTHING { after[cell] } else { best[cell] };
        }
        self.shared.iter().for_each(|&cell| best[cell] = NOTHING);
    }
}
