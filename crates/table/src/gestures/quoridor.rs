use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_game::internal::counted;
use starboard_game::{Game, History, Seat};
use starboard_pictures::internal::{Held, Overlay, Target};
use starboard_quoridor::{Move, Orientation, Position, Square, Wall};

use super::{Direction, Gesture, fault, not_here};
use crate::Refusal;
use crate::view::Hand;

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// The square under the cursor, once that has left the pawn.
    square: Option<Square>,
    /// The wall that has been grabbed.
    in_hand: Option<Wall>,
    /// The groove under the pointer, while no wall is in hand.
    preview: Option<Wall>,
    pub(super) flip: bool,
    pub(super) paths: bool,
}

impl Pointer {
    pub(super) fn face(&mut self, start: &Position, near: Seat) {
        self.flip = start.rules().colour(near) == "Black";
    }

    pub(super) fn adjust(&mut self, gesture: Gesture) -> bool {
        match gesture {
            Gesture::Flip => self.flip = !self.flip,
            Gesture::Paths => self.paths = !self.paths,
            _ => return false,
        }
        true
    }

    pub(super) fn adjustments(&self) -> [(Gesture, String); 2] {
        let paths = if self.paths { "Hide paths" } else { "Paths" };
        [(Gesture::Paths, paths.into()), (Gesture::Flip, "Flip".into())]
    }

    pub(super) fn release(&mut self) {
        (self.square, self.in_hand, self.preview) = (None, None, None);
    }

    pub(super) fn point_at(&mut self, m: Move) {
        match m {
            Move::Pawn(square) => self.square = Some(square),
            Move::Wall(wall) => self.in_hand = Some(wall),
            _ => {}
        }
    }

    pub(super) fn take(
        &mut self,
        position: &Position,
        gesture: Gesture,
    ) -> Result<Option<Move>, Refusal> {
        let mover = position.status().to_move().ok_or(Refusal::GameOver)?;
        let no_wall = || Refusal::because("no wall is in hand; grab one first");
        match gesture {
            Gesture::Hover(target) => self.aim(target, position.walls_left(mover) > 0),
            Gesture::Press(Target::Stock(seat)) if seat != mover => {
                return Err(Refusal::because("those walls are another player's"));
            }
            Gesture::Press(Target::Stock(_)) if self.in_hand.is_some() => self.release(),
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
                let advice = || Refusal::because("point at a square or grab a wall first");
                return self.intent().map(Some).ok_or_else(advice);
            }
            Gesture::PutBack => self.release(),
            Gesture::Pass => return Ok(Some(position.parse_move("pass")?)),
            _ => return Err(not_here()),
        }
        Ok(None)
    }

    fn aim(&mut self, target: Option<Target>, has_walls: bool) {
        (self.square, self.preview) = (None, None);
        match (target, &mut self.in_hand) {
            (Some(Target::Groove(wall)), Some(in_hand)) => *in_hand = wall,
            (Some(Target::Groove(wall)), None) => self.preview = has_walls.then_some(wall),
            (Some(Target::Square(file, rank)), None) => self.square = Square::new(file, rank),
            _ => {}
        }
    }

    fn grab(&mut self, position: &Position, mover: Seat) -> Result<(), Refusal> {
        if self.in_hand.is_some() {
            return Err(Refusal::because("a wall is already in hand"));
        } else if position.walls_left(mover) == 0 {
            return Err(Refusal::because("you have no walls left in your stock"));
        }
        let middle = (position.rules().size() - 1) / 2;
        let central = Square::new(middle, middle).map(|at| Wall::new(at, Orientation::Horizontal));
        (self.in_hand, self.square) = (self.preview.take().or(central), None);
        Ok(())
    }

    fn step(&mut self, position: &Position, mover: Seat, way: Direction) -> Result<(), Refusal> {
        let (sign, size) = (if self.flip { -1 } else { 1 }, position.rules().size());
        let (across, up) = match way {
            Direction::Up => (0, sign),
            Direction::Down => (0, -sign),
            Direction::Left => (-sign, 0),
            Direction::Right => (sign, 0),
        };
        let next = |from: Square, limit: usize| {
            let (file, rank) =
                (from.file().checked_add_signed(across)?, from.rank().checked_add_signed(up)?);
            Square::new(file, rank).filter(|_| file.max(rank) < limit)
        };
        self.preview = None;
        if let Some(wall) = self.in_hand {
            let edge = || Refusal::because("the wall is at the edge, and stays there");
            let square = next(wall.square(), size - 1).ok_or_else(edge)?;
            self.in_hand = Some(Wall::new(square, wall.orientation()));
        } else if let Some(to) =
            self.square.or(position.pawn(mover)).and_then(|from| next(from, size))
        {
            // From the pawn, one press reaches a straight jump.
            let jump = next(to, size)
                .filter(|&far| self.square.is_none() && steps(position).contains(&far));
            self.square = Some(jump.unwrap_or(to)).filter(|&to| Some(to) != position.pawn(mover));
        }
        Ok(())
    }

    pub(super) fn intent(&self) -> Option<Move> {
        self.in_hand.or(self.preview).map(Move::Wall).or(self.square.map(Move::Pawn))
    }

    pub(super) fn show(&self, position: &Position, options: &Options) -> (Overlay, Hand) {
        let (any, steps) = (AnyPosition::Quoridor(*position), steps(position));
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
        let actions = [
            (Gesture::Grab, "Grab a wall", self.in_hand.is_none()),
            (Gesture::Rotate, "Rotate", self.in_hand.is_some()),
            (Gesture::PutBack, "Put back", self.in_hand.is_some()),
            (Gesture::Pass, "Pass", position.parse_move("pass").is_ok()),
        ];
        let hand = Hand {
            held: wall.map(Move::Wall).map(name),
            takes_digits: false,
            fault: fault.filter(|_| wall.is_some()),
            squares: steps.into_iter().map(Move::Pawn).map(name).collect(),
            actions: actions
                .into_iter()
                .filter(|a| a.2)
                .map(|(g, name, _)| (g, name.into()))
                .collect(),
        };
        (overlay, hand)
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
