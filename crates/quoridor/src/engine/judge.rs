//! What one thread makes of the positions on its way: their worth, and their moves' promise.

use starboard_net::{OUTPUT_SCALE, Sums, Thought};

use super::duel::{Duel, Step};
use super::evaluate::{PER_LOGIT, RACE_WON, prior, race_value, static_value};
use super::network::{DuelNet, Features, Scene, VALUE, wall_feature, wall_outputs};
use super::order::{LOGIT, pawn_prior, wall_prior};
use super::search::{MAX_PLY, WON};
use super::sprint::arrives_first;
use super::survey::Survey;
use crate::board::{Walls, squares};
use crate::{Move, Orientation, Wall};

#[derive(Clone, Copy, Default)]
struct Frame {
    scene: Scene,
    /// `None` without a net, and in a race that is decided.
    thought: Option<Thought>,
    /// The place in `laid` of the walls on the board.
    walls: usize,
}

pub(super) struct Judge {
    net: Option<&'static DuelNet>,
    size: usize,
    /// By ply.
    frames: Vec<Frame>,
    /// For each side to move: the sums for the root's walls, and then for each wall since.
    laid: Vec<[Sums; 2]>,
}

impl Judge {
    pub(super) fn new(net: Option<&'static DuelNet>, size: usize, root: &Duel) -> Judge {
        let sums = |net: &DuelNet, side| {
            let walls = root.board.walls.iter().map(|wall| wall_feature(side, wall) as u16);
            net.add(&net.biases, &walls.collect::<Vec<_>>())
        };
        let laid = Vec::from_iter(net.map(|net| [sums(net, 0), sums(net, 1)]));
        let mut judge = Judge { net, size, frames: Vec::with_capacity(MAX_PLY + 1), laid };
        judge.frames.push(Frame { scene: Scene::of(root, size), thought: None, walls: 0 });
        judge.value(root, 0, Step::NONE);
        judge
    }

    pub(super) fn scene(&self, ply: usize) -> &Scene {
        &self.frames[ply].scene
    }

    /// The worth to its mover of `duel`, to which `last` has led from the position that was
    /// [opened](Judge::open) a ply before. The length of a decided game counts from here.
    pub(super) fn assess(&mut self, duel: &Duel, ply: usize, last: Step) -> i32 {
        let before = &self.frames[ply - 1];
        let scene = match last.is_wall() {
            true => Scene::of(duel, self.size),
            false => before.scene.after_pawn_move(duel),
        };
        let frame = Frame { scene, thought: None, walls: before.walls };
        self.frames.truncate(ply);
        self.frames.push(frame);
        self.value(duel, ply, last)
    }

    #[inline]
    pub(super) fn value(&mut self, duel: &Duel, ply: usize, last: Step) -> i32 {
        let Frame { scene, thought, walls } = &mut self.frames[ply];
        if let Some(value) = race_value(duel, scene) {
            let proves = |runner, survey: &Survey, rival, moves_first| {
                !survey.doubles_back(runner)
                    && arrives_first(duel.board.maze, (runner, &survey.paths), rival, moves_first)
            };
            return if value > 0 && proves(&duel.mover, &scene.mover, &duel.other, true) {
                WON - (2 * duel.mover.distance - 1)
            } else if value < 0 && proves(&duel.other, &scene.other, &duel.mover, false) {
                2 * duel.other.distance - WON
            } else {
                value
            };
        }
        let Some(net) = self.net else { return static_value(duel) };
        let mut features = Features::default();
        if let Move::Wall(wall) = last.to_move() {
            features.push(wall_feature(duel.side, wall));
        }
        scene.features(duel, &mut features);
        let thought = thought.insert(net.think(&self.laid[*walls][duel.side & 1], &features));
        let correction = net.read(thought, &[VALUE]) / 8 * PER_LOGIT / (OUTPUT_SCALE / 8);
        (prior(duel) + correction).clamp(-RACE_WON / 2, RACE_WON / 2)
    }

    /// Prepares for the children of the position last assessed at `ply`. Most positions have none,
    /// so only now does a new wall join the sums.
    pub(super) fn open(&mut self, ply: usize, last: Step) {
        let (Some(net), Move::Wall(wall)) = (self.net, last.to_move()) else { return };
        let walls = &mut self.frames[ply].walls;
        let with = |side| net.add(&self.laid[*walls][side], &[wall_feature(side, wall) as u16]);
        let sums = [with(0), with(1)];
        *walls += 1;
        self.laid.truncate(*walls);
        self.laid.push(sums);
    }

    /// Calls `visit` with each pawn move and each of `walls`, and its promise in units of [`LOGIT`].
    #[inline]
    pub(super) fn for_each_promise(
        &self,
        duel: &Duel,
        ply: usize,
        walls: Walls,
        mut visit: impl FnMut(Step, i32),
    ) {
        let Frame { scene, thought, .. } = &self.frames[ply];
        let reader = self.net.zip(thought.as_ref());
        let read = |outputs: &[u16]| {
            reader.map_or(0, |(net, thought)| net.read(thought, outputs) / (OUTPUT_SCALE / LOGIT))
        };
        for to in squares(duel.pawn_targets()) {
            let promise =
                pawn_prior(scene.advances(duel, to)) + read(&scene.pawn_outputs(duel, to));
            visit(Step::of(Move::Pawn(to)), promise);
        }
        for way in [Orientation::Horizontal, Orientation::Vertical] {
            scene.for_each_kind(way, walls.lying(way), |kind, places| {
                let of_kind = wall_prior(kind) + read(&[kind.output()]);
                for wall in squares(places).map(|square| Wall::new(square, way)) {
                    visit(Step::of(Move::Wall(wall)), of_kind + read(&wall_outputs(duel, wall)));
                }
            });
        }
    }
}
