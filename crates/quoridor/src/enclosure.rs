//! Finds all the walls that would cut a pawn off, with no search for paths.
//!
//! Take the board's edge for a wall, except along the pawn's goal. The pawn is cut off exactly when
//! a loop of walls encloses it, and by the even-odd rule that is when the loop crosses a ray from
//! the pawn an odd number of times. So the posts of each group of walls get one of two colours,
//! which changes wherever a wall crosses the ray. A new wall closes an odd loop if it brings a
//! group's two colours together.
//!
//! There are at most 8×8 posts, so here they are a `u64`, with the bit `8 * rank + file`.

use std::ops::{BitAnd, BitOr};

use crate::board::Walls;
use crate::rules::Goal;
use crate::{Size, Square};

const FIRST_FILE: u64 = 0x0101_0101_0101_0101;
const EIGHTH_FILE: u64 = FIRST_FILE << 7;
const FIRST_RANK: u64 = 0xFF;

/// From the squares' nine bits a rank to the posts' eight.
#[inline]
fn packed(set: u128) -> u64 {
    (0..8).fold(0, |all, rank| all | (set >> rank) as u64 & FIRST_RANK << (8 * rank))
}

#[inline]
fn unpacked(posts: u64) -> u128 {
    (0..8).fold(0, |all, rank| all | u128::from(posts & FIRST_RANK << (8 * rank)) << rank)
}

/// `posts` moved one file to the east.
#[inline]
fn eastward(posts: u64) -> u64 {
    posts << 1 & !FIRST_FILE
}

#[inline]
fn westward(posts: u64) -> u64 {
    posts >> 1 & !EIGHTH_FILE
}

/// Some posts, each of them even or odd.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Coloured {
    even: u64,
    odd: u64,
}

impl Coloured {
    const NONE: Coloured = Coloured { even: 0, odd: 0 };

    #[inline]
    fn even(posts: u64) -> Coloured {
        Coloured { even: posts, odd: 0 }
    }

    #[inline]
    fn odd(posts: u64) -> Coloured {
        Coloured { even: 0, odd: posts }
    }

    #[inline]
    fn posts(self) -> u64 {
        self.even | self.odd
    }

    #[inline]
    fn map(self, change: impl Fn(u64) -> u64) -> Coloured {
        Coloured { even: change(self.even), odd: change(self.odd) }
    }

    /// Gives those among `posts` the other colour.
    #[inline]
    fn flipped(self, posts: u64) -> Coloured {
        let changes = (self.even ^ self.odd) & posts;
        self.map(|set| set ^ changes)
    }
}

impl BitOr for Coloured {
    type Output = Coloured;

    #[inline]
    fn bitor(self, other: Coloured) -> Coloured {
        Coloured { even: self.even | other.even, odd: self.odd | other.odd }
    }
}

impl BitAnd<u64> for Coloured {
    type Output = Coloured;

    #[inline]
    fn bitand(self, posts: u64) -> Coloured {
        self.map(|set| set & posts)
    }
}

/// Something for each of the four sides of a post.
#[derive(Clone, Copy)]
struct Sides<T> {
    west: T,
    east: T,
    south: T,
    north: T,
}

/// The ray that runs north from a pawn.
#[derive(Clone, Copy)]
struct Ray {
    /// The posts that it passes on their west.
    west_of: u64,
    /// The posts that it passes on their east.
    east_of: u64,
}

impl Ray {
    /// The colour that each post would take from its neighbour in `group`, on each side.
    #[inline]
    fn neighbours(self, group: Coloured) -> Sides<Coloured> {
        Sides {
            west: group.map(eastward).flipped(self.west_of),
            east: group.map(westward).flipped(self.east_of),
            south: group.map(|posts| posts << 8),
            north: group.map(|posts| posts >> 8),
        }
    }
}

/// The posts around a pawn.
struct Surroundings {
    /// The two files of posts beside the pawn's file.
    west_file: u64,
    east_file: u64,
    /// The two ranks of posts beside its rank.
    ranks: u64,
    /// All the posts north of it, and all those east of it.
    to_north: u64,
    to_east: u64,
}

impl Surroundings {
    #[inline]
    fn of(pawn: Square) -> Surroundings {
        let file = pawn.file();
        let rank = pawn.rank();
        let in_every_rank = |files: usize| FIRST_FILE * u64::from(files as u8);
        Surroundings {
            west_file: in_every_rank(1 << file >> 1),
            east_file: in_every_rank(1 << file),
            ranks: (0xFFFF_u128 << (8 * rank) >> 8) as u64,
            to_north: u64::MAX.unbounded_shl(8 * rank as u32),
            to_east: in_every_rank(0xFF << file),
        }
    }
}

/// The walls on a board, as a graph of posts, and the new walls that have been found to cut a pawn off.
pub(crate) struct Enclosures {
    horizontal: u64,
    vertical: u64,
    /// The posts from which half a wall runs to each side.
    links: Sides<u64>,
    /// The posts next to each edge of the board.
    borders: Sides<u64>,
    cutting_horizontal: u64,
    cutting_vertical: u64,
}

impl Enclosures {
    #[inline]
    pub(crate) fn new(walls: Walls, size: Size) -> Enclosures {
        let horizontal = packed(walls.horizontal);
        let vertical = packed(walls.vertical);
        let files = size.width() - 1;
        let ranks = size.height() - 1;
        let all = (FIRST_FILE * ((1 << files) - 1)) & u64::MAX >> (64 - 8 * ranks);
        Enclosures {
            horizontal,
            vertical,
            links: Sides {
                west: (horizontal | eastward(horizontal)) & all,
                east: horizontal | westward(horizontal),
                south: (vertical | vertical << 8) & all,
                north: vertical | vertical >> 8,
            },
            borders: Sides {
                west: FIRST_FILE,
                east: FIRST_FILE << (files - 1),
                south: FIRST_RANK,
                north: FIRST_RANK << (8 * (ranks - 1)),
            },
            cutting_horizontal: 0,
            cutting_vertical: 0,
        }
    }

    /// The walls that would cut off any pawn that has been added. Some may not fit.
    #[inline]
    pub(crate) fn cutting(&self) -> Walls {
        Walls {
            horizontal: unpacked(self.cutting_horizontal),
            vertical: unpacked(self.cutting_vertical),
        }
    }

    /// Finds the walls that would cut `pawn` off from `goal`, to which it must have a way now.
    #[inline]
    pub(crate) fn add(&mut self, pawn: Square, goal: Goal) {
        let around = Surroundings::of(pawn);
        let ray = Ray {
            west_of: around.east_file & around.to_north,
            east_of: around.west_file & around.to_north,
        };
        let edges = self.edges(goal, &around, ray);
        let anchored = self.flood(self.linked(edges), ray);
        self.add_cutting(anchored, ray, edges);

        // A loop that is clear of the edges passes the pawn on all four sides, and the new wall
        // can make only one of them.
        let mut across_file = self.horizontal & (around.west_file | around.east_file);
        across_file &= !anchored.posts();
        let across_rank = self.vertical & around.ranks & !anchored.posts();
        let sides = [
            across_file & around.to_north,
            across_file & !around.to_north,
            across_rank & around.to_east,
            across_rank & !around.to_east,
        ];
        if sides.iter().filter(|&&walls| walls != 0).count() < 3 {
            return;
        }
        let none = Coloured::NONE;
        while across_file != 0 {
            let group = self.flood(Coloured::even(1 << across_file.trailing_zeros()), ray);
            self.add_cutting(
                group,
                ray,
                Sides { west: none, east: none, south: none, north: none },
            );
            across_file &= !group.posts();
        }
    }

    /// The colour that each post on the border would take from the edge beside it. The edges are
    /// even from the goal's one end round to the ray, and odd from there to its other end.
    #[inline]
    fn edges(&self, goal: Goal, around: &Surroundings, ray: Ray) -> Sides<Coloured> {
        let Sides { west, east, south, north } = self.borders;
        let none = Coloured::NONE;
        let even = Coloured::even;
        let odd = Coloured::odd;
        let split_north = even(north).flipped(around.to_east);
        let [west, east, south, north] = match goal {
            Goal::Rank(0) => [even(west), odd(east), none, split_north],
            Goal::Rank(_) => [even(west), even(east), even(south), none],
            Goal::File(0) => [none, odd(east), odd(south), split_north],
            Goal::File(_) => [even(west), none, even(south), split_north],
        };
        Sides { west: west.flipped(ray.west_of), east: east.flipped(ray.east_of), south, north }
    }

    /// Those of the colours on offer that a wall carries to their posts.
    #[inline]
    fn linked(&self, offered: Sides<Coloured>) -> Coloured {
        (offered.west & self.links.west)
            | (offered.east & self.links.east)
            | (offered.south & self.links.south)
            | (offered.north & self.links.north)
    }

    /// Flood fill: `group`, and every post that walls join to it.
    #[inline]
    fn flood(&self, mut group: Coloured, ray: Ray) -> Coloured {
        loop {
            let next = group | self.linked(ray.neighbours(group));
            if next == group {
                return group;
            }
            group = next;
        }
    }

    /// Adds the walls whose middle would take both colours from `group` and its `edges`.
    #[inline]
    fn add_cutting(&mut self, group: Coloured, ray: Ray, edges: Sides<Coloured>) {
        let near = ray.neighbours(group);
        let horizontal = group | near.west | near.east | edges.west | edges.east;
        let vertical = group | near.south | near.north | edges.south | edges.north;
        self.cutting_horizontal |= horizontal.even & horizontal.odd;
        self.cutting_vertical |= vertical.even & vertical.odd;
    }
}

#[cfg(test)]
mod tests {
    use starboard_game::Rng;

    use crate::board::Walls;
    use crate::{Position, Rules, Size, Square};

    /// Fills boards with walls around pawns that stand anywhere, which no game's opening does.
    #[test]
    fn the_legal_walls_are_those_that_leave_each_pawn_a_path() {
        let mut rng = Rng::new(1);
        let of_size = |size| [2, 4].map(|players| Rules::on_board(size, players).ok());
        let mut cutting = 0;
        for rules in Size::all().flat_map(of_size).flatten() {
            let size = rules.size();
            let squares: Vec<Square> = size.squares().collect();
            for _ in 0..squares.len() {
                let mut position = Position::new(rules.with_walls(1));
                position.pawns = position.pawns.map(|_| rng.pick(&squares).unwrap());
                loop {
                    let fitting = position.board.fitting(size);
                    let legal: Vec<_> =
                        fitting.iter().filter(|&it| position.cut_off_by(it).is_none()).collect();
                    let expected = legal.iter().map(|&it| Walls::only(it)).reduce(|a, b| a | b);
                    assert_eq!(position.legal_walls(), expected.unwrap_or_default(), "{position}");
                    cutting += fitting.count() as usize - legal.len();
                    let Some(wall) = rng.pick(&legal) else { break };
                    position.board = position.board.with(wall);
                }
            }
        }
        assert!(cutting > 10_000, "{cutting}");
    }
}
