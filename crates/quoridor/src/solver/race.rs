//! Exact play for two players once the walls are gone.
//!
//! Only the pawns can move then, so there are at most 81 × 81 × 2 positions, and they are solved
//! backwards from the ends. Jumps and zugzwang make this differ from comparing distances.

use std::cmp::Reverse;
use std::collections::VecDeque;

use starboard_game::{Line, Score, Seat};

use crate::board::squares;
use crate::{Move, Position, Square};

const STATES: usize = 81 * 81 * 2;

pub(crate) struct Race {
    /// For the mover. A state that neither side can force to an end stays a draw.
    scores: Vec<Score>,
}

fn index(position: &Position) -> usize {
    (usize::from(position.pawns[0].0) * 81 + usize::from(position.pawns[1].0)) * 2
        + position.mover.index()
}

impl Race {
    /// Solves the positions with these walls, if there are two players and neither has one left.
    pub(crate) fn of(root: &Position) -> Option<Race> {
        if root.rules.players() != 2 || root.stocks[..2] != [0, 0] {
            return None;
        }
        let mut scores = vec![Score::Draw; STATES];
        // A pawn has five moves at most, but a few more can lead to one square.
        let mut parents = vec![([0_u16; 13], 0); STATES];
        let mut open_moves = vec![0_u8; STATES];
        let mut decided = VecDeque::new();
        for position in states(root) {
            let state = index(&position);
            if position.winner.is_some() {
                scores[state] = Score::Loss(0);
                decided.push_back(state);
            }
            position.for_each_move(|m| {
                let (list, count) = &mut parents[index(&position.after(m))];
                list[*count] = state as u16;
                *count += 1;
                open_moves[state] += 1;
            });
        }
        // States leave the queue in order of length, so a win is the quickest and a loss the slowest.
        while let Some(state) = decided.pop_front() {
            let (score, (list, count)) = (scores[state].before_move(true), parents[state]);
            for parent in list[..count].iter().map(|&parent| usize::from(parent)) {
                open_moves[parent] -= 1;
                if scores[parent] == Score::Draw && (score > Score::Draw || open_moves[parent] == 0)
                {
                    scores[parent] = score;
                    decided.push_back(parent);
                }
            }
        }
        Some(Race { scores })
    }

    /// The moves of `position` with their scores, best first. Among equals, the one that gets
    /// nearest the goal.
    pub(crate) fn moves(&self, position: &Position) -> Vec<(Move, Score)> {
        let mut moves = Vec::new();
        position.for_each_move(|m| {
            moves.push((m, self.scores[index(&position.after(m))].before_move(true)))
        });
        moves.sort_by_key(|&(m, score)| {
            (Reverse(score), position.after(m).distance(position.mover))
        });
        moves
    }

    /// `first`, and the best play after it to the end. A draw has no end, so its line stops there.
    pub(crate) fn line(&self, position: &Position, (first, score): (Move, Score)) -> Line<Move> {
        let (mut moves, mut position) = (vec![first], position.after(first));
        while let Some(&(m, _)) = self.moves(&position).first().filter(|_| score != Score::Draw) {
            moves.push(m);
            position = position.after(m);
        }
        Line::new(moves, score)
    }
}

/// Every way to put the pawns on the board, with either to move, unless that one has won already.
fn states(root: &Position) -> impl Iterator<Item = Position> {
    let size = root.rules.size();
    let all = move || {
        squares((1 << 81) - 1)
            .filter(move |square: &Square| square.file().max(square.rank()) < size)
    };
    let pairs = all().flat_map(move |white| {
        all().filter(move |&black| black != white).map(move |black| [white, black])
    });
    pairs.flat_map(|pawns| Seat::all(2).map(move |mover| (pawns, mover))).filter_map(
        |(pawns, mover)| {
            let has_won = |seat: Seat| root.rules.is_goal(seat, pawns[seat.index()]);
            let mut position = Position {
                mover,
                winner: Some(mover.next(2)).filter(|&last| has_won(last)),
                ..*root
            };
            position.pawns[..2].copy_from_slice(&pawns);
            (!has_won(mover)).then_some(position)
        },
    )
}
