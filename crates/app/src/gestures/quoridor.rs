//! Pointing at squares, and carrying walls.

use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_figures::{Held, Overlay, Target};
use starboard_game::text::counted;
use starboard_game::{Game, History, Seat};
use starboard_quoridor::{Move, Orientation, Position, Square, Wall, notation};

use super::{Direction, Gesture, fault, not_here};
use crate::Error;
use crate::view::{Action, Group, Hand};

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// The square under the cursor, once that has left the pawn.
    square: Option<Square>,
    /// The wall that has been grabbed.
    in_hand: Option<Wall>,
    /// The groove under the pointer, while no wall is in hand.
    preview: Option<Wall>,
    /// The groove under the pointer, if a wall lies in it already. There is then no `preview`.
    occupied: Option<Wall>,
    /// Whether a second press on the stock has just put the wall back.
    is_put_back: bool,
    pub(super) flip: bool,
    pub(super) paths: bool,
}

impl Pointer {
    pub(super) fn face(&mut self, start: &Position, near: Seat) {
        self.flip = start.rules().starts_at_top(near);
    }

    pub(super) fn adjust(&mut self, gesture: Gesture) -> bool {
        match gesture {
            Gesture::Flip => self.flip = !self.flip,
            Gesture::Paths => self.paths = !self.paths,
            _ => return false,
        }
        true
    }

    /// The ways to change how the board is shown.
    pub(super) fn adjustments(&self) -> [Action; 2] {
        let paths = if self.paths { "Hide paths" } else { "Paths" };
        [
            Action::gesture("paths", paths, Gesture::Paths).key('t'),
            Action::gesture("flip", "Flip", Gesture::Flip).key('f'),
        ]
    }

    pub(super) fn release(&mut self) {
        self.square = None;
        self.in_hand = None;
        self.preview = None;
        self.occupied = None;
        self.is_put_back = false;
    }

    /// Stops aiming at a wall or a pawn that is on the board. After a click the mouse still rests on
    /// the piece just played, which would otherwise be drawn as an illegal move.
    pub(super) fn overlook_placed_pieces(&mut self, position: &Position) {
        self.occupied =
            self.preview.take_if(|wall| position.walls().any(|one| overlap(one, *wall)));
        let mut seats = Seat::all(position.seats());
        self.square.take_if(|square| seats.any(|seat| position.pawn(seat) == Some(*square)));
    }

    pub(super) fn point_at(&mut self, m: Move) {
        match m {
            Move::Pawn(square) => self.square = Some(square),
            Move::Wall(wall) => self.in_hand = Some(wall),
            Move::Pass => {}
        }
    }

    pub(super) fn take(
        &mut self,
        position: &Position,
        gesture: Gesture,
    ) -> Result<Option<Move>, Error> {
        let mover = position.status().to_move().ok_or(Error::GAME_OVER)?;
        let no_wall = || Error::because("no wall is in hand; grab one first");
        self.is_put_back &= matches!(gesture, Gesture::Hover(Some(Target::Stock(_))));
        match gesture {
            Gesture::Hover(target) => self.aim(target, position.walls_left(mover) > 0),
            Gesture::Press(Target::Stock(seat)) if seat != mover => {
                return Err(Error::because("those walls are another player's"));
            }
            Gesture::Press(Target::Stock(_)) if self.in_hand.is_some() => {
                self.release();
                self.is_put_back = true;
            }
            Gesture::Grab | Gesture::Press(Target::Stock(_)) => self.grab(position, mover)?,
            Gesture::Press(Target::Groove(wall)) => {
                self.aim(Some(Target::Groove(wall)), true);
                return Ok(Some(Move::Wall(wall)));
            }
            Gesture::Press(Target::Square(file, rank)) => {
                self.release();
                let square = Square::new(file, rank).filter(|&to| Some(to) != position.pawn(mover));
                return Ok(square.map(Move::Pawn));
            }
            Gesture::Step(way) => self.step(position, mover, way)?,
            Gesture::Rotate => {
                let wall = self.in_hand.ok_or_else(no_wall)?;
                self.in_hand = Some(Wall::new(wall.square(), wall.orientation().turned()));
            }
            Gesture::Drop => {
                let advice = || Error::because("point at a square or grab a wall first");
                return self.intent().map(Some).ok_or_else(advice);
            }
            Gesture::PutBack => self.release(),
            Gesture::Pass => return Ok(Some(Move::Pass)),
            _ => return Err(not_here()),
        }
        Ok(None)
    }

    fn aim(&mut self, target: Option<Target>, has_walls: bool) {
        self.square = None;
        self.preview = None;
        match (target, &mut self.in_hand) {
            (Some(Target::Groove(wall)), Some(in_hand)) => *in_hand = wall,
            (Some(Target::Groove(wall)), None) => self.preview = has_walls.then_some(wall),
            (Some(Target::Square(file, rank)), None) => self.square = Square::new(file, rank),
            _ => {}
        }
    }

    fn grab(&mut self, position: &Position, mover: Seat) -> Result<(), Error> {
        if self.in_hand.is_some() {
            return Err(Error::because("a wall is already in hand"));
        } else if position.walls_left(mover) == 0 {
            return Err(Error::because("you have no walls left in your stock"));
        }
        let size = position.rules().size();
        let middle = |squares: usize| ((squares - 1) / 2).min(squares - 2);
        let central = Square::new(middle(size.width()), middle(size.height()))
            .map(|at| Wall::new(at, Orientation::Horizontal));
        self.in_hand = self.preview.take().or(self.occupied.take()).or(central);
        self.square = None;
        Ok(())
    }

    fn step(&mut self, position: &Position, mover: Seat, way: Direction) -> Result<(), Error> {
        let sign = if self.flip { -1 } else { 1 };
        let size = position.rules().size();
        let (across, up) = match way {
            Direction::Up => (0, sign),
            Direction::Down => (0, -sign),
            Direction::Left => (-sign, 0),
            Direction::Right => (sign, 0),
        };
        let next = |from: Square| {
            let file = from.file().checked_add_signed(across)?;
            let rank = from.rank().checked_add_signed(up)?;
            Square::new(file, rank).filter(|&to| size.has_square(to))
        };
        self.preview = None;
        if let Some(wall) = self.in_hand {
            let edge = || Error::because("the wall is at the edge, and stays there");
            let moved = next(wall.square()).map(|square| Wall::new(square, wall.orientation()));
            self.in_hand = Some(moved.filter(|&moved| size.has_wall(moved)).ok_or_else(edge)?);
        } else if let Some(to) = self.square.or(position.pawn(mover)).and_then(next) {
            // From the pawn, one press reaches a straight jump.
            let jump =
                next(to).filter(|&far| self.square.is_none() && steps(position).contains(&far));
            self.square = Some(jump.unwrap_or(to)).filter(|&to| Some(to) != position.pawn(mover));
        }
        Ok(())
    }

    pub(super) fn intent(&self) -> Option<Move> {
        self.in_hand.or(self.preview).map(Move::Wall).or(self.square.map(Move::Pawn))
    }

    pub(super) fn show(&self, position: &Position, options: &Options) -> (Overlay, Hand) {
        let any = AnyPosition::Quoridor(*position);
        let steps = steps(position);
        let name = |m| any.write_move(AnyMove::Quoridor(m), options);
        let target = |square: &Square| Target::Square(square.file(), square.rank());
        let wall = self.in_hand.or(self.preview);
        let fault = self.intent().and_then(|m| fault(&any, AnyMove::Quoridor(m), options));
        let at = wall.map(Target::Groove).or(self.square.as_ref().map(target));
        let overlay = Overlay {
            offers: steps.iter().map(target).collect(),
            held: at.map(|at| Held { at, is_legal: fault.is_none() }),
            ..Overlay::default()
        };
        let hand = Hand {
            held: wall.map(Move::Wall).map(name),
            takes_digits: false,
            carries_wall: self.in_hand.is_some(),
            fault: if wall.is_some() { fault } else { None },
            squares: steps.into_iter().map(Move::Pawn).map(name).collect(),
            note: self.is_put_back.then_some("The wall is back in your stock."),
        };
        (overlay, hand)
    }

    /// What the mover can do with a wall, and whether they can pass.
    pub(super) fn actions(&self, position: &Position) -> Vec<Action> {
        let mut actions = Vec::new();
        let grab = Action::gesture("grab", "Grab a wall", Gesture::Grab).key('w');
        if self.in_hand.is_some() {
            // Its key stays, so that a second grab is answered.
            actions.push(grab.group(Group::Unlisted).enabled(false));
            actions.push(Action::gesture("rotate", "Rotate", Gesture::Rotate).key('r'));
            actions.push(
                Action::gesture("put-back", "Put back", Gesture::PutBack).key(Action::ESCAPE),
            );
        } else {
            actions.push(grab);
        }
        if notation::check_move(position, Move::Pass, &Default::default()).is_ok() {
            actions.push(Action::gesture("pass", "Pass", Gesture::Pass).key('c'));
        }
        actions
    }
}

/// Whether two walls share a stretch of groove.
fn overlap(one: Wall, other: Wall) -> bool {
    let across = one.square().file().abs_diff(other.square().file());
    let up = one.square().rank().abs_diff(other.square().rank());
    one.orientation() == other.orientation()
        && match one.orientation() {
            Orientation::Horizontal => across <= 1 && up == 0,
            Orientation::Vertical => across == 0 && up <= 1,
        }
}

/// The squares that the mover's pawn may go to.
fn steps(position: &Position) -> Vec<Square> {
    let mut legal = Vec::new();
    position.legal_moves(&mut legal);
    legal.into_iter().filter_map(|m| if let Move::Pawn(to) = m { Some(to) } else { None }).collect()
}

pub(super) fn stock(position: &Position, seat: Seat) -> String {
    counted(position.walls_left(seat).into(), "wall")
}

pub(super) fn placed(game: &History<AnyPosition>, seat: Seat, options: &Options) -> Vec<String> {
    let own = game.positions().iter().zip(game.moves()).filter(|(before, m)| {
        matches!(m, AnyMove::Quoridor(Move::Wall(_))) && before.status().to_move() == Some(seat)
    });
    own.map(|(before, &m)| before.write_move(m, options)).collect()
}
