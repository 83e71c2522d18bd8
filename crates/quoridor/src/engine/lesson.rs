//! What the trainer needs to know of a position: all that the net would see and be asked.

use starboard_net::Indices;

use super::duel::Duel;
use super::evaluate::{PER_LOGIT, prior, race_value};
use super::network::{Features, Scene, wall_feature, wall_outputs};
use super::order::{LOGIT, pawn_prior, wall_prior};
use crate::board::squares;
use crate::{Move, Orientation, Position, Wall};

/// A position of two players on 9×9.
pub struct Sight {
    duel: Duel,
    scene: Scene,
}

/// A move as the net is asked about it.
pub struct Candidate {
    /// The move.
    pub m: Move,
    /// The logit that the outputs correct.
    pub prior: f32,
    /// The outputs to add up.
    pub outputs: Indices<8>,
    /// Whether it is a wall that crosses none of the rival's shortest paths.
    pub is_idle: bool,
}

impl Sight {
    /// `None` for a decided race, about which the net is never asked.
    pub fn of(position: &Position) -> Option<Sight> {
        let duel = Duel::of(position);
        let scene = Scene::of(&duel, position.rules.size());
        race_value(&duel, &scene).is_none().then_some(Sight { duel, scene })
    }

    /// Adds its features to `all`.
    pub fn features(&self, all: &mut Vec<u16>) {
        let mut features = Features::default();
        self.scene.features(&self.duel, &mut features);
        all.extend(&*features);
        all.extend(self.duel.board.walls.iter().map(|it| wall_feature(self.duel.side, it) as u16));
    }

    /// The logit of the mover's chances, which the net corrects.
    pub fn prior(&self) -> f32 {
        prior(&self.duel) as f32 / PER_LOGIT as f32
    }

    /// Calls `visit` with each move that a search might try.
    pub fn for_each_candidate(&self, mut visit: impl FnMut(Candidate)) {
        let (duel, scene) = (&self.duel, &self.scene);
        let logit = |promise: i32| promise as f32 / LOGIT as f32;
        for to in squares(duel.pawn_targets()) {
            let mut outputs = Indices::default();
            scene.pawn_outputs(duel, to).into_iter().for_each(|it| outputs.push(it.into()));
            let prior = logit(pawn_prior(scene.advances(duel, to)));
            visit(Candidate { m: Move::Pawn(to), prior, outputs, is_idle: false });
        }
        for way in [Orientation::Horizontal, Orientation::Vertical] {
            scene.for_each_kind(way, scene.walls_to_try(duel).lying(way), |kind, places| {
                for wall in squares(places).map(|square| Wall::new(square, way)) {
                    let (mut outputs, prior) = (wall_outputs(duel, wall), logit(wall_prior(kind)));
                    outputs.push(kind.output().into());
                    visit(Candidate {
                        m: Move::Wall(wall),
                        prior,
                        outputs,
                        is_idle: kind.harm == 0,
                    });
                }
            });
        }
    }
}
