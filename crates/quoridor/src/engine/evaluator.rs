//! One thread's evaluator: the value of a position of two players, and its likeliest moves.
//!
//! Iterative deepening and re-searches come to most positions many times, so both are cached. Each
//! depends on nothing but the position, so what the caches hold never changes a search.

use multiversion::multiversion;
use starboard_nnue::{Accumulator, Activations, OUTPUT_SCALE};

use super::cache::Cache;
use super::duel::Duel;
use super::evaluate::{PER_LOGIT, RACE_WON, decided_value, prior};
use super::network::{FeatureList, QuoridorNet, push_size, push_walls};
use super::node::Node;
use super::order::{MoveList, Shortlist};
use super::path_info::PathCache;
use super::perspective::Perspective;
use super::policy::{WALL_AT, score};
use crate::board::{Walls, for_each_square};
use crate::packed_move::PackedMove;
use crate::{Move, Rules, Wall};

/// What the static evaluation says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Evaluation {
    /// For the mover. A mate score counts its plies from this position.
    pub(super) value: i16,
    /// The same by the count of steps and walls alone.
    pub(super) naive_value: i16,
    /// The steps that the player who has just moved has to go.
    pub(super) rival_distance: i16,
}

impl Evaluation {
    /// Stands in the cache for a position in which a pawn is cut off.
    const ILLEGAL: [u64; 1] = [u64::MAX];

    #[inline(always)]
    fn packed(self) -> [u64; 1] {
        bytemuck::must_cast([self.value, self.naive_value, self.rival_distance, 0])
    }

    #[inline(always)]
    fn unpacked(words: [u64; 1]) -> Option<Evaluation> {
        let [value, naive_value, rival_distance, _] = bytemuck::must_cast(words);
        let evaluation = Evaluation { value, naive_value, rival_distance };
        (words != Evaluation::ILLEGAL).then_some(evaluation)
    }
}

/// Which walls a list of moves is chosen from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    /// Those that cross one of the rival's shortest paths.
    Obstacles,
    Every,
}

impl Breadth {
    /// The key of the shortlist of `node` in the cache.
    #[inline]
    fn key(self, node: &Node) -> u64 {
        if self == Breadth::Every { node.hash } else { !node.hash }
    }
}

/// What an engine remembers of the positions that it has evaluated, for all its threads.
#[derive(Default)]
pub(super) struct Caches {
    evaluations: Cache<1>,
    shortlists: Cache<{ Shortlist::WORDS }>,
    rules: Rules,
}

impl Caches {
    /// The most memory that the caches take together.
    pub(super) const MOST_BYTES: usize = 8 << 20;

    /// Makes room for a search of about `nodes`, within `most_bytes`.
    pub(super) fn prepare(&mut self, rules: Rules, nodes: u64, most_bytes: usize) {
        if rules != self.rules {
            *self = Caches { rules, ..Caches::default() };
        }
        // For each evaluation of 16 bytes, there is a quarter of a shortlist of 64.
        let most = 1_u64 << (most_bytes / 32).max(4).ilog2();
        let evaluations = (nodes / 2).max(1 << 12).min(most) as usize;
        self.evaluations.reserve(evaluations);
        self.shortlists.reserve(evaluations / 4);
    }
}

pub(super) struct Evaluator<'a> {
    net: &'a QuoridorNet,
    caches: &'a Caches,
    paths: PathCache,
    /// By the side to move, as is `accumulators`.
    views: [Perspective; 2],
    /// The first layer's sums for the board's size and for `root_walls`.
    accumulators: [Accumulator; 2],
    root_walls: Walls,
    /// The last forward pass and its position's hash. That position's moves are often wanted next.
    latest: (u64, Option<Activations>),
}

impl<'a> Evaluator<'a> {
    /// An evaluator for the positions that can follow `root`, in a search of about `nodes`.
    pub(super) fn new(
        net: &'a QuoridorNet,
        caches: &'a Caches,
        root: &Node,
        nodes: u64,
    ) -> Evaluator<'a> {
        let views = [0, 1].map(|side| Perspective::of(caches.rules, side));
        let accumulators = views.each_ref().map(|view| {
            let mut features = FeatureList::default();
            push_size(caches.rules.size(), &mut features);
            push_walls(view, root.board.walls, &mut features);
            net.add(&net.biases, &features)
        });
        let paths = PathCache::for_nodes(nodes);
        let root_walls = root.board.walls;
        Evaluator { net, caches, paths, views, accumulators, root_walls, latest: (0, None) }
    }

    /// The static evaluation of `node`, or `None` if its last wall has cut a pawn off.
    #[inline]
    pub(super) fn evaluate(&mut self, node: &Node) -> Option<Evaluation> {
        let words = self.caches.evaluations.get(node.hash).unwrap_or_else(|| {
            let words = evaluate(self, node).map_or(Evaluation::ILLEGAL, Evaluation::packed);
            self.caches.evaluations.put(node.hash, words);
            words
        });
        Evaluation::unpacked(words)
    }

    /// Begins to load what [`Evaluator::evaluate`] will look up.
    #[inline]
    pub(super) fn prefetch_evaluation(&self, node: &Node) {
        self.caches.evaluations.prefetch(node.hash);
    }

    /// Begins to load what [`Evaluator::shortlist`] will look up.
    #[inline]
    pub(super) fn prefetch_shortlist(&self, node: &Node, breadth: Breadth) {
        self.caches.shortlists.prefetch(breadth.key(node));
    }

    /// Every pawn move of `node`, and its likeliest walls. A few of those may cut a pawn off.
    #[inline]
    pub(super) fn shortlist(&mut self, node: &Node, breadth: Breadth) -> Shortlist {
        let key = breadth.key(node);
        if let Some(words) = self.caches.shortlists.get(key) {
            return Shortlist::unpacked(words);
        }
        let shortlist = Shortlist::of(&mut self.moves(node, breadth));
        self.caches.shortlists.put(key, shortlist.packed());
        shortlist
    }

    /// The moves of `node`, the pawn's first, ranked by their policy scores.
    pub(super) fn moves(&mut self, node: &Node, breadth: Breadth) -> MoveList {
        let mut moves = MoveList::new();
        score_moves(self, node, breadth, &mut moves);
        moves
    }

    /// The forward pass, into `latest`.
    #[inline(always)]
    fn forward(&mut self, node: &Node, duel: &Duel) {
        let view = &self.views[node.side & 1];
        let mut features = FeatureList::default();
        push_walls(view, node.board.walls.without(self.root_walls), &mut features);
        duel.push_features(view, &mut features);
        let activations = self.net.forward(&self.accumulators[node.side & 1], &features);
        self.latest = (node.hash, Some(activations));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn evaluate(evaluator: &mut Evaluator, node: &Node) -> Option<Evaluation> {
    let duel = Duel::of(node, evaluator.caches.rules, &mut evaluator.paths)?;
    let rival_distance = duel.infos[1].distance() as i16;
    if let Some(value) = decided_value(&duel) {
        let value = value as i16;
        return Some(Evaluation { value, naive_value: value, rival_distance });
    }
    evaluator.forward(node, &duel);
    let activations = evaluator.latest.1.as_ref()?;
    let net = evaluator.net;
    let correction =
        net.read(activations, &duel.value_outputs()) / 8 * PER_LOGIT / (OUTPUT_SCALE / 8);
    let naive_value = prior(&duel);
    Some(Evaluation {
        value: (naive_value + correction).clamp(-RACE_WON / 2, RACE_WON / 2) as i16,
        naive_value: naive_value as i16,
        rival_distance,
    })
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn score_moves(evaluator: &mut Evaluator, node: &Node, breadth: Breadth, moves: &mut MoveList) {
    let Some(duel) = Duel::of(node, evaluator.caches.rules, &mut evaluator.paths) else { return };
    if evaluator.latest.0 != node.hash {
        // The net has learned nothing about races that are decided.
        evaluator.latest = (node.hash, None);
        if decided_value(&duel).is_none() {
            evaluator.forward(node, &duel);
        }
    }
    let activations = evaluator.latest.1.as_ref();
    let net = evaluator.net;
    let view = &evaluator.views[node.side & 1];
    duel.for_each_pawn_move(
        view,
        #[inline(always)]
        |it| moves.push(PackedMove::of(it.m), it.prior + score(net, activations, &it.outputs)),
    );
    let walls = match breadth {
        Breadth::Obstacles => duel.walls_to_try() & duel.infos[1].paths.obstacles,
        Breadth::Every => duel.walls_to_try(),
    };
    // Adding these in a pass of their own leaves the next loop no branch to mispredict.
    let mut near_scores = [0_i16; 256];
    duel.for_each_near_wall(
        view,
        walls,
        #[inline(always)]
        |wall, output| {
            let index = PackedMove::of(Move::Wall(wall)).index();
            near_scores[index] += score(net, activations, &[output as u16]) as i16;
        },
    );
    duel.for_each_kind(
        walls,
        #[inline(always)]
        |kind, way, places| {
            let of_kind = kind.prior() + score(net, activations, &[kind.output() as u16]);
            for_each_square(
                places,
                #[inline(always)]
                |square| {
                    let wall = Wall::new(square, way);
                    let mv = PackedMove::of(Move::Wall(wall));
                    let of_place = score(net, activations, &[(WALL_AT + view.wall(wall)) as u16]);
                    moves.push(mv, of_kind + of_place + i32::from(near_scores[mv.index()]));
                },
            );
        },
    );
}
