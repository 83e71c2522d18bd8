//! Setting a position up. It is checked only when it is done.

use starboard_catalog::{AnyPosition, Options, Record};
use starboard_game::{Game, History};

use super::not_now;
use crate::gestures::{self, Pointer};
use crate::view::{self, Board, Remark, Tone};
use crate::{Deed, Gesture, Refusal};

pub(crate) struct Arranging {
    position: AnyPosition,
    earlier: Vec<AnyPosition>,
    options: Options,
    pointer: Pointer,
}

impl Arranging {
    /// From `position`, or from the start if the game is over there.
    pub(super) fn new(position: &AnyPosition, options: Options) -> Arranging {
        let position = position.status().to_move().map_or(position.initial(), |_| *position);
        Arranging { position, earlier: Vec::new(), options, pointer: Pointer::default() }
    }

    fn change_to(&mut self, position: AnyPosition) {
        self.earlier.push(std::mem::replace(&mut self.position, position));
        self.pointer.release();
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) -> Result<(), Refusal> {
        if !self.pointer.adjust(&self.position, gesture)
            && let Some(m) = self.pointer.take(&self.position, gesture)?
        {
            self.change_to(gestures::rearranged(&self.position, m)?);
        }
        Ok(())
    }

    pub(super) fn act(&mut self, deed: Deed) -> Result<(), Refusal> {
        match deed {
            Deed::Clear => self.change_to(self.position.initial()),
            Deed::SwitchSide => self.change_to(gestures::with_next_mover(&self.position)),
            Deed::TakeBack => {
                self.position =
                    self.earlier.pop().ok_or(Refusal::because("nothing has been changed"))?
            }
            _ => return Err(not_now()),
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<Record, Refusal> {
        Ok(Record::of(&History::new(self.position.validated()?)))
    }

    pub(crate) fn view(&self) -> view::Study {
        let (position, options) = (&self.position, &self.options);
        let (mut overlay, mut hand) = self.pointer.show(position, options, true);
        let fault =
            self.pointer.intent(position).and_then(|m| gestures::rearranged(position, m).err());
        overlay.offers.clear();
        overlay.held.iter_mut().for_each(|held| held.is_legal = fault.is_none());
        hand.fault = fault.map(|fault| fault.to_string());
        hand.takes_digits = false;
        let colour = position.status().to_move().map_or("", |seat| position.seat_name(seat));
        let advice =
            format!("{} {colour} will be the side to move.", gestures::how_to_arrange(position));
        let board = Board {
            game: History::new(*position),
            options: self.pointer.diagram(options),
            overlay,
        };
        view::Study {
            title: format!("Set up: {}", position.title()),
            headline: format!("Placing {colour}'s pieces"),
            remarks: vec![Remark { text: advice, tone: Tone::Faint }],
            deeds: vec![Deed::Done, Deed::SwitchSide, Deed::TakeBack, Deed::Clear],
            ..view::Study::of(board, hand, true, options)
        }
    }
}
