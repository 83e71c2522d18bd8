//! Draws, takebacks and rematches, which happen once every player has agreed.

use starboard_game::{Reason, Seat};
use starboard_play::Moment;
use starboard_protocol::{Offer, OfferKind, Refusal};

use super::{HostedRoom, News, not_allowed};

impl HostedRoom {
    /// Makes an offer. Two offers of one kind that cross count as an agreement, except takebacks,
    /// since each player would be asking for a different position.
    pub(super) fn offer(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        now: Moment,
    ) -> Result<News, Refusal> {
        match &self.room().offer {
            Some(offer) if offer.kind == kind && offer.agreed.contains(&seat) => {
                return Ok(News::None);
            }
            Some(offer) if offer.kind == kind && kind != OfferKind::Takeback => {
                return self.accept(seat, kind, now);
            }
            Some(_) => return Err(not_allowed("another offer is waiting for an answer")),
            None => {}
        }
        self.check_possible(seat, kind)?;
        if self.offered.contains(&(seat, kind)) {
            return Err(not_allowed("you have asked for that already"));
        }
        self.offered.push((seat, kind));
        // Levels agree to anything.
        let room = self.room();
        let mut agreed = vec![seat];
        agreed.extend(room.seats().filter(|&other| room.strength_at(other).is_some()));
        self.settle(Offer { kind, agreed }, now)
    }

    fn check_possible(&mut self, seat: Seat, kind: OfferKind) -> Result<(), Refusal> {
        match kind {
            OfferKind::Draw => self.live_game().map(drop),
            OfferKind::Takeback => {
                self.live_game()?.session().undo_point(seat).map(drop).map_err(not_allowed)
            }
            OfferKind::Rematch if self.room().ending.is_none() => {
                Err(not_allowed("the game is not over"))
            }
            OfferKind::Rematch if !self.room().is_full() => Err(not_allowed("a seat is empty")),
            OfferKind::Rematch => Ok(()),
        }
    }

    pub(super) fn accept(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        now: Moment,
    ) -> Result<News, Refusal> {
        let offer = self.room().offer.clone().filter(|offer| offer.kind == kind);
        let mut offer = offer.ok_or_else(|| not_allowed("that offer no longer stands"))?;
        if offer.agreed.contains(&seat) {
            return Ok(News::None);
        }
        offer.agreed.push(seat);
        self.settle(offer, now)
    }

    pub(super) fn decline(&mut self, seat: Seat, now: Moment) -> News {
        let Some(offer) = self.state.room.offer.take() else { return News::None };
        // An offer can be repeated only after a move, and no move follows the end of a game. So a
        // player who withdraws a rematch may offer it again.
        if offer.kind == OfferKind::Rematch && offer.agreed[0] == seat {
            self.offered.retain(|&(asker, _)| asker != seat);
        }
        self.changed(now)
    }

    /// Carries out an offer that everyone has agreed to, and otherwise lets it stand.
    fn settle(&mut self, offer: Offer, now: Moment) -> Result<News, Refusal> {
        if !self.room().seats().all(|seat| offer.agreed.contains(&seat)) {
            self.state.room.offer = Some(offer);
            return Ok(self.changed(now));
        }
        match offer.kind {
            OfferKind::Draw => {
                self.live_game()?.draw(Reason::Agreement, now);
                Ok(self.conclude(now))
            }
            OfferKind::Takeback => {
                let game = self.live_game()?;
                game.take_back(offer.agreed[0], now).map_err(not_allowed)?;
                let kept = game.session().game().moves().len();
                self.state.room.moves.truncate(kept);
                self.state.room.had_takeback = true;
                self.clear_offers();
                Ok(self.changed(now))
            }
            OfferKind::Rematch => self.rematch(now),
        }
    }

    /// Lets the offer lapse, and lets each be made anew.
    pub(super) fn clear_offers(&mut self) {
        self.state.room.offer = None;
        self.offered.clear();
    }
}
