//! All the children of a node, worked on as many at a time as the lanes allow.
//!
//! Each step covers every column before the next begins, so a search visits the same nodes
//! whatever the width of its lanes. Closures would not inherit the kernel's CPU features, hence
//! the plain loops.

use std::marker::PhantomData;

use starboard_net::Indices;

use super::child::Child;
use super::geometry::Geometry;
use super::guide::{self, GuideNet, Sight};
use super::lanes::{Lanes, Word};
use super::node::Node;
use super::table::View;

/// A word for each column, aligned for vector stores.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PerColumn<W>([W; 9]);

pub(super) struct Children<'a, G: Geometry, L> {
    geometry: G,
    parent: &'a Node<G::Word>,
    /// A bit for each column that has a move.
    pub(super) columns: u32,
    /// A bit for each column whose move the opponent can answer without losing at once.
    answerable: u32,
    threats: PerColumn<G::Word>,
    replies: PerColumn<G::Word>,
    keys: PerColumn<G::Word>,
    ranks: PerColumn<G::Word>,
    lanes: PhantomData<L>,
}

/// The indices of the bits that are set.
#[inline(always)]
pub(super) fn columns(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let column = (set != 0).then(|| set.trailing_zeros().min(8) as usize);
        set &= set.wrapping_sub(1);
        column
    })
}

impl<'a, G: Geometry, L: Lanes<Word = G::Word>> Children<'a, G, L> {
    #[inline(always)]
    pub(super) fn of(geometry: G, parent: &'a Node<G::Word>) -> Self {
        let blank = PerColumn([G::Word::ZERO; 9]);
        let mut children = Self {
            geometry,
            parent,
            columns: 0,
            answerable: 0,
            threats: blank,
            replies: blank,
            keys: blank,
            ranks: blank,
            lanes: PhantomData,
        };
        for first in children.groups() {
            let child = children.group(first);
            let threats = child.threats();
            let replies = child.replies(threats);
            threats.store(&mut children.threats.0[first..]);
            replies.store(&mut children.replies.0[first..]);
            children.columns |= child.present() << first;
            children.answerable |= replies.nonzero() << first;
        }
        children
    }

    /// The first column of each group of lanes. Single lanes skip the columns with no move.
    #[inline(always)]
    fn groups(&self) -> impl Iterator<Item = usize> + use<G, L> {
        let moves = self.parent.moves;
        (0..self.geometry.width().div_ceil(L::COUNT))
            .map(|group| group * L::COUNT)
            .filter(move |&first| L::COUNT > 1 || moves & G::Word::COLUMNS[first] != G::Word::ZERO)
    }

    #[inline(always)]
    fn group(&self, first: usize) -> Child<G, L> {
        Child::new(self.geometry, self.parent, first)
    }

    /// A move after which every reply loses at once.
    #[inline(always)]
    pub(super) fn unanswerable(&self) -> Option<usize> {
        columns(self.columns & !self.answerable).next()
    }

    /// A move after which a pairing strategy secures at least `beta`, and the score secured.
    #[inline(always)]
    pub(super) fn secured_by_pairing(&mut self, beta: i32) -> Option<(usize, i32)> {
        for first in self.groups() {
            let threats = L::load(&self.threats.0[first..]);
            let secured =
                self.group(first).secured_by_pairing(threats, self.parent.empties & 1 == 0);
            let enough = (secured ^ secured.least(L::number(beta.max(0) as u32))).nonzero();
            if let Some(column) = columns(self.columns & enough << first).next() {
                secured.store(&mut self.ranks.0[first..]);
                return Some((column, self.rank(column) as i32 - 1));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn only_column(&self) -> Option<usize> {
        columns(self.columns).next().filter(|_| self.columns & (self.columns - 1) == 0)
    }

    /// Works out the keys, and ranks the moves while their entries are being fetched.
    #[inline(always)]
    pub(super) fn prefetch_and_rank(&mut self, table: View<G>) {
        for first in self.groups() {
            self.group(first).key().store(&mut self.keys.0[first..]);
        }
        for column in columns(self.columns) {
            table.prefetch(self.key(column));
        }
        self.rank_by_promise();
    }

    #[inline(always)]
    pub(super) fn rank_by_promise(&mut self) {
        for first in self.groups() {
            let (threats, replies) =
                (L::load(&self.threats.0[first..]), L::load(&self.replies.0[first..]));
            self.group(first)
                .promise(self.parent, threats, replies)
                .store(&mut self.ranks.0[first..]);
        }
    }

    /// Lets the net correct the ranks of the `open` moves, which by now have their columns in
    /// their low bits. Returns the greatest.
    #[inline(always)]
    pub(super) fn consult(&mut self, net: &GuideNet, beta: i32, open: u32) -> u32 {
        let sight = self.parent.sight();
        let (thought, mut greatest) = (sight.think(net, Some(beta)), 0);
        for column in columns(open) {
            let correction = guide::correction(net, &thought, &self.outputs(&sight, column));
            let rank = self.rank(column).wrapping_add_signed(correction << 4);
            self.set_rank(column, rank);
            greatest = greatest.max(rank);
        }
        greatest
    }

    #[inline(always)]
    pub(super) fn outputs(&self, sight: &Sight, column: usize) -> Indices<8> {
        let played = self.parent.moves & G::Word::COLUMNS[column];
        let (threats, replies) = (self.threats.0[column], self.replies.0[column]);
        sight.outputs(played.standard(), threats.standard(), replies.standard())
    }

    #[inline(always)]
    pub(super) fn key(&self, column: usize) -> G::Word {
        self.keys.0[column]
    }

    #[inline(always)]
    pub(super) fn rank(&self, column: usize) -> u32 {
        self.ranks.0[column].low()
    }

    #[inline(always)]
    pub(super) fn set_rank(&mut self, column: usize, rank: u32) {
        self.ranks.0[column] = rank.into();
    }

    #[inline(always)]
    pub(super) fn node(&self, column: usize) -> Node<G::Word> {
        let Node { own, occupied, moves, empties, .. } = *self.parent;
        Node {
            own: own ^ occupied,
            occupied: occupied | (moves & G::Word::COLUMNS[column]),
            moves: self.replies.0[column],
            dangers: self.threats.0[column],
            empties: empties - 1,
        }
    }
}
