//! Bitboards for the walls, and for the ways between squares that they leave open.
//!
//! A square's bit is `9 * rank + file` on every size of board. A wall has the bit of its square,
//! and so has the post at its middle, which stands at that square's upper right corner.

use std::ops::{BitAnd, BitOr};

use crate::{Orientation, Size, Square, Wall};

pub(crate) const STRIDE: u32 = 9;
pub(crate) const FILE_A: u128 = ((1 << 81) - 1) / 0x1FF;

/// The squares with a file below `files` and a rank below `ranks`.
const fn rectangle(files: usize, ranks: usize) -> u128 {
    (FILE_A * ((1 << files) - 1)) & ((1 << (STRIDE as usize * ranks)) - 1)
}

/// The squares of `set`, by rank and then by file.
#[inline]
pub(crate) fn squares(mut set: u128) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Square(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(square)
    })
}

/// Calls `visit` with each of [`squares`]. Taking a word at a time is quicker than that iterator.
#[inline(always)]
pub(crate) fn for_each_square(set: u128, mut visit: impl FnMut(Square)) {
    for (first, mut word) in [(0, set as u64), (64, (set >> 64) as u64)] {
        while word != 0 {
            visit(Square(first + word.trailing_zeros() as u8));
            word &= word - 1;
        }
    }
}

/// A set of walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Walls {
    pub(crate) horizontal: u128,
    pub(crate) vertical: u128,
}

impl Walls {
    #[inline]
    pub(crate) fn only(wall: Wall) -> Walls {
        match wall.orientation {
            Orientation::Horizontal => Walls { horizontal: wall.square.bit(), vertical: 0 },
            Orientation::Vertical => Walls { horizontal: 0, vertical: wall.square.bit() },
        }
    }

    #[inline]
    pub(crate) fn lying(self, orientation: Orientation) -> u128 {
        match orientation {
            Orientation::Horizontal => self.horizontal,
            Orientation::Vertical => self.vertical,
        }
    }

    #[inline]
    pub(crate) fn contains(self, wall: Wall) -> bool {
        self.lying(wall.orientation) & wall.square.bit() != 0
    }

    #[inline]
    pub(crate) fn without(self, other: Walls) -> Walls {
        Walls {
            horizontal: self.horizontal & !other.horizontal,
            vertical: self.vertical & !other.vertical,
        }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.horizontal | self.vertical == 0
    }

    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(Wall)) {
        for_each_square(self.horizontal, |square| {
            visit(Wall::new(square, Orientation::Horizontal))
        });
        for_each_square(self.vertical, |square| visit(Wall::new(square, Orientation::Vertical)));
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.horizontal.count_ones() + self.vertical.count_ones()
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Wall> {
        let lying = move |way| squares(self.lying(way)).map(move |square| Wall::new(square, way));
        lying(Orientation::Horizontal).chain(lying(Orientation::Vertical))
    }

    /// The walls that would block a step north from one of `north`, or east from one of `east`.
    /// Some may be off the board.
    #[inline]
    pub(crate) fn across(north: u128, east: u128) -> Walls {
        Walls { horizontal: north | north >> 1, vertical: east | east >> STRIDE }
    }

    /// The walls that would stand on one of `posts`. Some may be off the board.
    #[inline]
    pub(crate) fn on(posts: u128) -> Walls {
        Walls {
            horizontal: posts | posts << 1 | posts >> 1,
            vertical: posts | posts << STRIDE | posts >> STRIDE,
        }
    }

    /// The walls that would overlap or cross one of these.
    #[inline]
    pub(crate) fn clashing(self) -> Walls {
        Walls {
            horizontal: Walls::on(self.horizontal).horizontal | self.vertical,
            vertical: Walls::on(self.vertical).vertical | self.horizontal,
        }
    }
}

impl BitAnd for Walls {
    type Output = Walls;

    #[inline]
    fn bitand(self, other: Walls) -> Walls {
        Walls {
            horizontal: self.horizontal & other.horizontal,
            vertical: self.vertical & other.vertical,
        }
    }
}

impl BitOr for Walls {
    type Output = Walls;

    #[inline]
    fn bitor(self, other: Walls) -> Walls {
        Walls {
            horizontal: self.horizontal | other.horizontal,
            vertical: self.vertical | other.vertical,
        }
    }
}

/// Where a wall may stand, and the places there that touch the last file and the last rank.
#[inline]
fn places(size: Size) -> &'static [u128; 3] {
    static BY_SIZE: [[u128; 3]; 64] = {
        let mut table = [[0; 3]; 64];
        let mut index = 0;
        while index < 64 {
            let files = index / 8 + 1;
            let ranks = index % 8 + 1;
            let all = rectangle(files, ranks);
            table[index] =
                [all, all ^ rectangle(files - 1, ranks), all ^ rectangle(files, ranks - 1)];
            index += 1;
        }
        table
    };
    &BY_SIZE[(8 * (size.width() - 2) + size.height() - 2) % 64]
}

/// The ways that are open between squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Maze {
    /// The squares from which a pawn can step north.
    pub(crate) north: u128,
    /// The squares from which a pawn can step east.
    pub(crate) east: u128,
}

impl Maze {
    pub(crate) fn open(size: Size) -> Maze {
        Maze {
            north: rectangle(size.width(), size.height() - 1),
            east: rectangle(size.width() - 1, size.height()),
        }
    }

    #[inline]
    pub(crate) fn with(self, wall: Wall) -> Maze {
        self.with_all(Walls::only(wall))
    }

    #[inline]
    pub(crate) fn with_all(self, walls: Walls) -> Maze {
        let Walls { horizontal, vertical } = walls;
        Maze {
            north: self.north & !(horizontal | horizontal << 1),
            east: self.east & !(vertical | vertical << STRIDE),
        }
    }

    /// The squares one step from `set` to the north, east, south and west.
    #[inline]
    pub(crate) fn steps(self, set: u128) -> [u128; 4] {
        let north = self.north;
        let east = self.east;
        [(set & north) << STRIDE, (set & east) << 1, set >> STRIDE & north, set >> 1 & east]
    }

    /// `set` and the squares one step from it.
    #[inline]
    pub(crate) fn spread(self, set: u128) -> u128 {
        let [north, east, south, west] = self.steps(set);
        set | north | east | south | west
    }

    /// Flood fill: every square that can be reached from `set`.
    #[inline]
    pub(crate) fn flood(self, mut set: u128) -> u128 {
        loop {
            let next = self.spread(set);
            if next == set {
                return set;
            }
            set = next;
        }
    }

    /// Where the pawn on `from` may go, among the `others`.
    #[inline]
    pub(crate) fn pawn_targets(self, from: u128, others: u128) -> u128 {
        let steps = self.steps(from);
        let mut targets = steps[0] | steps[1] | steps[2] | steps[3];
        if targets & others != 0 {
            for (way, step) in steps.into_iter().enumerate() {
                let beyond = self.steps(step & others);
                let straight = beyond[way] & !others;
                targets |= if straight != 0 { straight } else { beyond[way ^ 1] | beyond[way ^ 3] };
            }
        }
        targets & !others
    }

    /// The fewest steps from `from` to `goal`, with no regard for pawns.
    #[inline]
    pub(crate) fn distance(self, from: u128, goal: u128) -> Option<u32> {
        let mut reached = from;
        let mut steps = 0;
        while reached & goal == 0 {
            let next = self.spread(reached);
            if next == reached {
                return None;
            }
            reached = next;
            steps += 1;
        }
        Some(steps)
    }
}

/// The walls on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) walls: Walls,
    pub(crate) maze: Maze,
}

impl Board {
    pub(crate) fn empty(size: Size) -> Board {
        Board { walls: Walls::default(), maze: Maze::open(size) }
    }

    #[inline]
    pub(crate) fn with(&self, wall: Wall) -> Board {
        Board { walls: self.walls | Walls::only(wall), maze: self.maze.with(wall) }
    }

    /// The walls that are on the board and clear of the others.
    #[inline]
    pub(crate) fn fitting(&self, size: Size) -> Walls {
        let places = places(size)[0];
        Walls { horizontal: places, vertical: places }.without(self.walls.clashing())
    }

    /// The inner posts that a wall stands on.
    #[inline]
    pub(crate) fn posts(&self, size: Size) -> u128 {
        let along =
            Walls::on(self.walls.horizontal).horizontal | Walls::on(self.walls.vertical).vertical;
        along & places(size)[0]
    }

    /// The walls that would meet another or the edge, and those that would do so twice.
    #[inline]
    pub(crate) fn touching(&self, size: Size) -> [Walls; 2] {
        let [_, last_file, last_rank] = *places(size);
        let posts = self.posts(size);
        let ends = [
            [posts << 1 | FILE_A, posts >> 1 | last_file],
            [posts << STRIDE | 0x1FF, posts >> STRIDE | last_rank],
        ];
        [ends.map(|[a, b]| a | b | posts), ends.map(|[a, b]| (a & b) | (posts & (a | b)))]
            .map(|[horizontal, vertical]| Walls { horizontal, vertical })
    }
}
