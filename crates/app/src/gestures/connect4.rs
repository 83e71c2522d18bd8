//! Pointing at columns, and picking Power Up's discs.

use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_connect4::{Column, Move, Position, Side, Special, Variant, notation};
use starboard_figures::{Held, Overlay, Target};
use starboard_game::{Game, Seat};

use super::{Direction, Gesture, fault, not_here};
use crate::Error;
use crate::view::{Action, Hand};

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// The column that was last pointed at. `None` stands for the middle one.
    column: Option<usize>,
    is_popping: bool,
    special: Option<Special>,
    /// The special disc under the pointer, in either tray.
    hovered: Option<Special>,
}

impl Pointer {
    pub(super) fn release(&mut self) {
        self.is_popping = false;
        self.special = None;
        self.hovered = None;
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
    ) -> Result<Option<Move>, Error> {
        let variant = position.rules().variant();
        let width = position.rules().size().width();
        self.hovered = match gesture {
            Gesture::Hover(Some(Target::Special(_, special))) => Some(special),
            _ => None,
        };
        match gesture {
            Gesture::Hover(Some(target)) => _ = self.aim(target),
            Gesture::Press(Target::Special(seat, _))
                if position.status().to_move() != Some(seat) =>
            {
                return Err(Error::because("that disc is your opponent's"));
            }
            Gesture::Press(Target::Special(_, special)) if self.special == Some(special) => {
                self.release()
            }
            Gesture::Press(Target::Special(_, special)) => {
                if !on_offer(position)?.contains(&special) {
                    return Err(Error::because(format!("your {special} has been played")));
                }
                self.special = Some(special);
            }
            Gesture::Press(Target::Column(column)) if column >= width => {
                return Err(Error::because(format!("the board has only {width} columns")));
            }
            Gesture::Press(target) => {
                if self.aim(target) {
                    return Ok(self.intent(position));
                }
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
                return Ok(Some(Move::ClaimDraw));
            }
            Gesture::PutBack => self.release(),
            Gesture::Hover(None) => {}
            _ => return Err(not_here()),
        }
        Ok(None)
    }

    /// Points at a column, or at a disc to pop. Returns whether `target` is one of those.
    fn aim(&mut self, target: Target) -> bool {
        let (Target::Column(column) | Target::Square(column, _)) = target else { return false };
        self.column = Some(column);
        self.is_popping = matches!(target, Target::Square(..));
        true
    }

    fn column(&self, position: &Position) -> usize {
        let width = position.rules().size().width();
        self.column.unwrap_or(width / 2).min(width - 1)
    }

    pub(super) fn intent(&self, position: &Position) -> Option<Move> {
        let column = Column::from_index(self.column(position))?;
        if self.is_popping || position.follow_up() == Some(Special::Bomb) {
            return Some(Move::Pop(column));
        }
        Some(match self.special {
            Some(special) => Move::Special(special, column),
            None => Move::Drop(column),
        })
    }

    pub(super) fn show(&self, position: &Position, options: &Options) -> (Overlay, Hand) {
        let Some(m) = self.intent(position) else { return Default::default() };
        let any = AnyPosition::Connect4(*position);
        let column = self.column(position);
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
        let held =
            (!matches!(m, Move::Drop(_))).then(|| any.write_move(AnyMove::Connect4(m), options));
        let note = self.hovered.or(self.special).map(effect);
        (overlay, Hand { held, fault, note, takes_digits: true, ..Hand::default() })
    }

    pub(super) fn actions(&self, position: &Position) -> Vec<Action> {
        let mut actions = Vec::new();
        if position.rules().variant() == Variant::PopOut {
            let label = if self.is_popping { "Drop instead" } else { "Pop" };
            actions.push(Action::gesture("pop", label, Gesture::Pop).key('o'));
        }
        if on_offer(position).is_ok() {
            actions.push(Action::gesture("special", "Special disc", Gesture::NextSpecial).key('d'));
        }
        if notation::check_move(position, Move::ClaimDraw, &Default::default()).is_ok() {
            actions.push(Action::gesture("claim", "Claim a draw", Gesture::Pass).key('c'));
        }
        actions
    }
}

/// What a special disc does. Each fits on a terminal's line, after the move's name.
fn effect(special: Special) -> &'static str {
    match special {
        Special::Anvil => "The anvil empties its column, and lands at the bottom.",
        Special::Bomb => "The bomb then pops an opposing disc from the bottom row.",
        Special::Double => "The double gives you a second drop.",
        Special::Wall => "The wall gives a second drop, but neither may make four.",
    }
}

/// The special discs that the mover may pick, of which there is at least one.
fn on_offer(position: &Position) -> Result<Vec<Special>, Error> {
    let side = position.status().to_move().and_then(Side::from_seat).ok_or(Error::GAME_OVER)?;
    let specials: Vec<_> = position.specials(side).collect();
    match position.follow_up() {
        Some(special) => Err(Error::because(format!("the {special}'s second move comes first"))),
        None if specials.is_empty() => Err(Error::because("you have no special discs left")),
        None => Ok(specials),
    }
}

/// The special discs that `seat` has left, in Power Up.
pub(super) fn stock(position: &Position, seat: Seat) -> Option<String> {
    if position.rules().variant() != Variant::PowerUp {
        return None;
    }
    let names: Vec<_> =
        position.specials(Side::from_seat(seat)?).map(|special| special.to_string()).collect();
    Some(if names.is_empty() { "no specials".into() } else { names.join(" ") })
}
