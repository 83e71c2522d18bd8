//! What the net for two players on 9×9 sees, and what it is asked. The board is turned so that the
//! mover always runs north. Each output corrects a hand-written guess.

use starboard_net::{Indices, Net};

use super::duel::{Duel, Runner, Step};
use super::survey::{Room, Survey};
use crate::board::{Walls, squares};
use crate::{Move, Orientation, Rules, Square, Wall};

// Where each kind of feature begins. From `RUNNER` on there is a block for each player.
const WALL: usize = 0;
const STOCKS: usize = WALL + 128;
const LEAD_BY_SURPLUS: usize = STOCKS + 11 * 11;
const LEAD_BY_STOCKS: usize = LEAD_BY_SURPLUS + 17 * 9;
const LEAD: usize = LEAD_BY_STOCKS + 9 * 4 * 4;
const OFFSET: usize = LEAD + 33;
const RUNNER: usize = OFFSET + 7 * 17;
const INPUTS: usize = RUNNER + 2 * PER_RUNNER;

const PAWN: usize = 0;
const PATH: usize = PAWN + 81;
const CHOKE: usize = PATH + 81;
const STOCK: usize = CHOKE + 128;
const DISTANCE: usize = STOCK + 11;
const DETOUR: usize = DISTANCE + 25 * 4;
const CHOKES: usize = DETOUR + 17 * 3;
const HARSH_CHOKES: usize = CHOKES + 17 * 4;
const OPENINGS: usize = HARSH_CHOKES + 4;
const PER_RUNNER: usize = OPENINGS + 16;

/// The output for the mover's chances.
pub const VALUE: u16 = 0;
const PAWN_TO: usize = 1;
const PAWN_BY: usize = PAWN_TO + 81;
const WALL_AT: usize = PAWN_BY + 2 * 25;
const WALL_NEAR: usize = WALL_AT + 128;
const WALL_KIND: usize = WALL_NEAR + 2 * 2 * 16;
/// What a wall does to the rival, what it does to the mover, and how it meets other walls.
pub(super) const WALL_KINDS: usize = 4 * 4 * 3;
const OUTPUTS: usize = WALL_KIND + WALL_KINDS;

/// The shape of the net.
pub type DuelNet = Net<INPUTS, OUTPUTS>;

/// The net that is built in.
pub static NET: DuelNet = Net::embedded(include_bytes!("network.bin"));

/// Whether the net has learned this game.
pub(super) fn knows(rules: Rules) -> bool {
    rules.size() == 9 && rules.players() == 2 && rules.walls() <= 10
}

/// For each side, each square and wall as that side sees it, by step.
static TURNED: [[u8; 256]; 2] = {
    let (mut turned, mut step) = ([[0; 256]; 2], 0_u8);
    while step < 243 {
        let (kind, rank, file) = (step / 81, step % 81 / 9, step % 9);
        if kind == 0 {
            turned[0][step as usize] = step;
            turned[1][step as usize] = 9 * (8 - rank) + file;
        } else if rank < 8 && file < 8 {
            turned[0][step as usize] = 64 * (kind - 1) + 8 * rank + file;
            turned[1][step as usize] = 64 * (kind - 1) + 8 * (7 - rank) + file;
        }
        step += 1;
    }
    turned
};

#[inline]
fn turned(side: usize, m: Move) -> usize {
    TURNED[side & 1][Step::of(m).index()].into()
}

/// The feature of a wall on the board, when `side` is to move.
#[inline]
pub(super) fn wall_feature(side: usize, wall: Wall) -> usize {
    WALL + turned(side, Move::Wall(wall))
}

/// Room for every feature of a position but the rarest, which then loses some of its paths.
pub(super) type Features = Indices<128>;

/// A position with what has been worked out about it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scene {
    pub(super) room: Room,
    pub(super) mover: Survey,
    pub(super) other: Survey,
}

impl Scene {
    pub(super) fn of(duel: &Duel, size: usize) -> Scene {
        let room = Room::of(&duel.board, size);
        let mover = Survey::of(&duel.board, &room, &duel.mover, &duel.other);
        Scene { room, mover, other: Survey::of(&duel.board, &room, &duel.other, &duel.mover) }
    }

    /// The scene of `next`, where only the pawn of this one's mover has moved.
    pub(super) fn after_pawn_move(&self, next: &Duel) -> Scene {
        let other = Survey::of(&next.board, &self.room, &next.other, &next.mover);
        Scene { room: self.room, mover: self.other, other }
    }

    /// Adds every feature but those of the walls on the board.
    #[inline]
    pub(super) fn features(&self, duel: &Duel, features: &mut Features) {
        let (mover, other) = (&duel.mover, &duel.other);
        let [own, theirs] = [mover, other].map(|runner| usize::from(runner.stock.min(10)));
        let within = |number: i32, reach: i32| (number.clamp(-reach, reach) + reach) as usize;
        let lead = other.distance - mover.distance;
        features.push(STOCKS + 11 * own + theirs);
        features
            .push(LEAD_BY_SURPLUS + 9 * within(lead, 8) + within(own as i32 - theirs as i32, 4));
        features.push(LEAD_BY_STOCKS + 16 * within(lead, 4) + 4 * own.min(3) + theirs.min(3));
        features.push(LEAD + within(lead, 16));
        let [files, ranks] = offset(duel.side, mover.pawn, other.pawn);
        features.push(OFFSET + 17 * within(files, 3) + within(ranks, 8));
        self.runner_features(duel, RUNNER, (mover, &self.mover), theirs, features);
        self.runner_features(duel, RUNNER + PER_RUNNER, (other, &self.other), own, features);
    }

    #[inline]
    fn runner_features(
        &self,
        duel: &Duel,
        first: usize,
        (runner, survey): (&Runner, &Survey),
        rivals_stock: usize,
        features: &mut Features,
    ) {
        let mut push = |feature| features.push(first + feature);
        let danger = [0, 1, 2, 2, 3][rivals_stock.min(4)];
        push(PAWN + turned(duel.side, Move::Pawn(runner.pawn)));
        push(STOCK + usize::from(runner.stock.min(10)));
        push(DISTANCE + 4 * runner.distance.min(24) as usize + danger);
        push(CHOKES + 4 * survey.paths.chokes.count().min(16) as usize + danger);
        let mut steps = duel.board.maze.steps(runner.pawn.bit()).map(|to| usize::from(to != 0));
        steps.swap(0, 2 * (duel.side & 1));
        push(OPENINGS + 8 * steps[0] + 4 * steps[1] + 2 * steps[2] + steps[3]);
        if danger > 0 {
            push(DETOUR + 3 * survey.detour.min(16) as usize + danger - 1);
            push(HARSH_CHOKES + survey.harsh.count().min(3) as usize);
            for wall in (survey.paths.chokes & self.room.touching).iter() {
                push(CHOKE + turned(duel.side, Move::Wall(wall)));
            }
        }
        for square in squares(survey.paths.squares) {
            push(PATH + turned(duel.side, Move::Pawn(square)));
        }
    }

    /// The walls that the mover might place. A few of them may yet cut a pawn off.
    #[inline]
    pub(super) fn walls_to_try(&self, duel: &Duel) -> Walls {
        let possible = self.room.fitting.without(self.mover.illegal | self.other.illegal);
        if duel.mover.stock > 0 { possible } else { Walls::default() }
    }

    /// The position after a pawn move or one of the [walls to try](Scene::walls_to_try), if legal.
    #[inline]
    pub(super) fn after(&self, duel: &Duel, step: Step) -> Option<Duel> {
        duel.after(step, [&self.mover.paths, &self.other.paths])
    }

    /// Whether the pawn gets nearer its goal on `to`, or jumps.
    #[inline]
    pub(super) fn advances(&self, duel: &Duel, to: Square) -> bool {
        let neighbours = duel.board.maze.spread(duel.mover.pawn.bit());
        (self.mover.paths.first_steps | !neighbours) & to.bit() != 0
    }

    #[inline]
    pub(super) fn pawn_outputs(&self, duel: &Duel, to: Square) -> [u16; 2] {
        let [files, ranks] = offset(duel.side, duel.mover.pawn, to);
        let by = 2 * (5 * (ranks + 2) + files + 2) as usize + usize::from(self.advances(duel, to));
        [PAWN_TO + turned(duel.side, Move::Pawn(to)), PAWN_BY + by].map(|output| output as u16)
    }

    /// Calls `visit` with the kind and the square of each wall of `orientation` among `places`.
    #[inline]
    pub(super) fn for_each_kind(
        &self,
        orientation: Orientation,
        places: u128,
        mut visit: impl FnMut(WallKind, u128),
    ) {
        let (theirs, own) = (&self.other, &self.mover);
        let guards = own.paths.chokes.clashing();
        let harms = [theirs.paths.obstacles, theirs.paths.chokes, theirs.harsh];
        let own_part = [own.paths.obstacles, guards, own.paths.chokes];
        let contacts = [self.room.touching, self.room.closing];
        grade(places, harms.map(|it| it.lying(orientation)), |harm, places| {
            grade(places, own_part.map(|it| it.lying(orientation)), |own, places| {
                grade(places, contacts.map(|it| it.lying(orientation)), |contact, places| {
                    visit(WallKind { harm, own, contact }, places);
                });
            });
        });
    }
}

/// Splits `places` by the last of `sets` that has them, counted from 1, or 0 if none has.
#[inline]
fn grade<const N: usize>(mut places: u128, sets: [u128; N], mut visit: impl FnMut(usize, u128)) {
    for grade in (0..=N).rev() {
        let part = grade.checked_sub(1).map_or(places, |index| places & sets[index]);
        if part != 0 {
            visit(grade, part);
            places ^= part;
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct WallKind {
    /// To the rival: nothing, it crosses a path, it crosses them all, or it forces a harsh detour.
    pub(super) harm: usize,
    /// To the mover: nothing, it crosses a path, it keeps a choke out, or it is a choke.
    pub(super) own: usize,
    /// How many times it meets a wall or the edge, up to 2.
    pub(super) contact: usize,
}

impl WallKind {
    #[inline]
    pub(super) fn output(self) -> u16 {
        (WALL_KIND + 12 * self.harm + 3 * self.own + self.contact) as u16
    }
}

/// The outputs for where a wall stands: on the board, and beside each pawn that it is near.
#[inline]
pub(super) fn wall_outputs(duel: &Duel, wall: Wall) -> Indices<8> {
    let mut outputs = Indices::default();
    outputs.push(WALL_AT + turned(duel.side, Move::Wall(wall)));
    for (index, pawn) in [duel.mover.pawn, duel.other.pawn].into_iter().enumerate() {
        let [files, ranks] = offset(duel.side, pawn, wall.square);
        // Turning the board moves a wall's square from below it to above it.
        let (file, rank) = ((files + 2) as usize, (ranks + 2 - (duel.side & 1) as i32) as usize);
        if file < 4 && rank < 4 {
            outputs.push(WALL_NEAR + 32 * index + 16 * wall.orientation as usize + 4 * rank + file);
        }
    }
    outputs
}

/// The files and ranks from one square to another, as `side` sees them.
#[inline]
fn offset(side: usize, from: Square, to: Square) -> [i32; 2] {
    let ranks = to.rank() as i32 - from.rank() as i32;
    [to.file() as i32 - from.file() as i32, if side == 0 { ranks } else { -ranks }]
}
