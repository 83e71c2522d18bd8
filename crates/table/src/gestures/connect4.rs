use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_connect4::{Column, Move, Position, Side, Special, Variant};
use starboard_game::{Game, Seat};
use starboard_pictures::internal::{Held, Overlay, Target};

use super::{Direction, Gesture, fault, not_here};
use crate::Refusal;
use crate::view::Hand;

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// The middle one, until another is pointed at.
    column: Option<usize>,
    is_popping: bool,
    special: Option<Special>,
}

impl Pointer {
    pub(super) fn release(&mut self) {
        (self.is_popping, self.special) = (false, None);
    }

    pub(super) fn point_at(&mut self, m: Move) {
        self.column = m.column().map(Column::index).or(self.column);
        self.is_popping = matches!(m, Move::Pop(_));
        self.special = if let Move::Special(special, _) = m { Some(special) } else { None };
    }

    pub(super) fn take(
        &mut self,
        position: &Position,
        gesture: Gesture,
    ) -> Result<Option<Move>, Refusal> {
        let (variant, width) = (position.rules().variant(), position.rules().size().width());
        match gesture {
            Gesture::Hover(Some(target)) => drop(self.aim(target)),
            Gesture::Press(Target::Special(seat, _))
                if position.status().to_move() != Some(seat) =>
            {
                return Err(Refusal::because("that disc is your opponent's"));
            }
            Gesture::Press(Target::Special(_, special)) if self.special == Some(special) => {
                self.release()
            }
            Gesture::Press(Target::Special(_, special)) => {
                self.special =
                    Some(*on_offer(position)?.iter().find(|&&one| one == special).ok_or_else(
                        || Refusal::because(format!("your {special} has been played")),
                    )?);
            }
            Gesture::Press(Target::Column(column)) if column >= width => {
                return Err(Refusal::because(format!("the board has only {width} columns")));
            }
            Gesture::Press(target) => {
                return Ok(self.aim(target).and_then(|()| self.intent(position)));
            }
            Gesture::Drop => return Ok(self.intent(position)),
            Gesture::Step(Direction::Left) => {
                self.column = Some(self.column(position).saturating_sub(1))
            }
            Gesture::Step(Direction::Right) => {
                self.column = Some((self.column(position) + 1).min(width - 1))
            }
            Gesture::Step(way) => {
                self.is_popping = variant == Variant::PopOut && way == Direction::Down
            }
            Gesture::Pop if variant == Variant::PopOut => self.is_popping = !self.is_popping,
            Gesture::NextSpecial if variant == Variant::PowerUp => {
                let offered = on_offer(position)?;
                let next = offered
                    .iter()
                    .position(|&one| Some(one) == self.special)
                    .map_or(0, |at| at + 1);
                self.special = offered.get(next).copied();
            }
            Gesture::Pass if variant == Variant::PopOut => {
                return Ok(Some(position.parse_move("draw")?));
            }
            Gesture::PutBack => self.release(),
            Gesture::Hover(None) => {}
            _ => return Err(not_here()),
        }
        Ok(None)
    }

    fn aim(&mut self, target: Target) -> Option<()> {
        let (Target::Column(column) | Target::Square(column, _)) = target else { return None };
        (self.column, self.is_popping) = (Some(column), matches!(target, Target::Square(..)));
        Some(())
    }

    fn column(&self, position: &Position) -> usize {
        let width = position.rules().size().width();
        self.column.unwrap_or(width / 2).min(width - 1)
    }

    pub(super) fn intent(&self, position: &Position) -> Option<Move> {
        let column = Column::from_index(self.column(position))?;
        Some(match self.special {
            _ if self.is_popping || position.follow_up() == Some(Special::Bomb) => {
                Move::Pop(column)
            }
            Some(special) => Move::Special(special, column),
            None => Move::Drop(column),
        })
    }

    pub(super) fn show(&self, position: &Position, options: &Options) -> (Overlay, Hand) {
        let Some(m) = self.intent(position) else { return Default::default() };
        let (any, column) = (AnyPosition::Connect4(*position), self.column(position));
        let fault = fault(&any, AnyMove::Connect4(m), options);
        let at =
            if let Move::Pop(_) = m { Target::Square(column, 0) } else { Target::Column(column) };
        let mut legal = Vec::new();
        position.legal_moves(&mut legal);
        let popped = |m: &Move| {
            if let Move::Pop(at) = m { Some(Target::Square(at.index(), 0)) } else { None }
        };
        let overlay = Overlay {
            offers: legal.iter().filter_map(popped).collect(),
            held: Some(Held { at, is_legal: fault.is_none() }),
            special: self.special,
            ..Overlay::default()
        };
        let actions = [
            (
                Gesture::Pop,
                if self.is_popping { "Drop instead" } else { "Pop" },
                position.rules().variant() == Variant::PopOut,
            ),
            (Gesture::NextSpecial, "Special disc", on_offer(position).is_ok()),
            (Gesture::Pass, "Claim a draw", legal.iter().any(|m| m.column().is_none())),
        ];
        let actions =
            actions.into_iter().filter(|action| action.2).map(|(g, name, _)| (g, name.into()));
        let held =
            (!matches!(m, Move::Drop(_))).then(|| any.write_move(AnyMove::Connect4(m), options));
        (
            overlay,
            Hand {
                held,
                fault,
                squares: Vec::new(),
                takes_digits: true,
                actions: actions.collect(),
            },
        )
    }
}

/// The special discs that the mover may pick, of which there is at least one.
fn on_offer(position: &Position) -> Result<Vec<Special>, Refusal> {
    let side = position.status().to_move().and_then(Side::from_seat).ok_or(Refusal::GameOver)?;
    let specials: Vec<_> = position.specials(side).collect();
    match position.follow_up() {
        Some(special) => Err(Refusal::because(format!("the {special}'s second move comes first"))),
        None if specials.is_empty() => Err(Refusal::because("you have no special discs left")),
        None => Ok(specials),
    }
}

pub(super) fn stock(position: &Position, seat: Seat) -> Option<String> {
    let side = Side::from_seat(seat).filter(|_| position.rules().variant() == Variant::PowerUp)?;
    let names: Vec<_> = position.specials(side).map(|special| special.to_string()).collect();
    Some(if names.is_empty() { "no specials".into() } else { names.join(" ") })
}
