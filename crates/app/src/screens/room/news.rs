//! Acting on a change in the room: telling of it, and storing the seat and a finished game.

use starboard_game::text::counted;
use starboard_game::{Game, Seat};
use starboard_library::{GameStatus, Progress, Summary};
use starboard_protocol::{OfferKind, Replica};

use super::RoomScreen;
use super::view::offer_in_words;
use super::waiting::Links;
use crate::context::Context;
use crate::gestures::Pointer;
use crate::seats::TakenSeat;
use crate::view::Topic;
use crate::{Error, Event, OnlineAction};

/// Says `text` in place of the last notice.
pub(super) fn tell(text: String, context: &mut Context) {
    context.remember(std::slice::from_ref(&text));
    context.notice = None;
    context.say(text);
}

fn narrate(text: String, context: &mut Context) {
    context.remember(std::slice::from_ref(&text));
    context.announce(Event::Narrated(text));
}

impl RoomScreen {
    /// Takes in the replica, which has changed from `before`.
    pub(super) fn follow(
        &mut self,
        before: Option<&Replica>,
        context: &mut Context,
    ) -> Result<(), Error> {
        let replica = self.replica()?.clone();
        let room = &replica.room;
        if self.links.is_none() {
            self.links = Links::new(&self.client, &self.secrets, context);
        }
        let same_round = before.filter(|old| old.room.round == room.round && old.room.is_full());
        match same_round {
            Some(before) => {
                self.tell_moves(before, &replica, context);
                tell_offer(before, &replica, context);
                tell_presence(before, &replica, context);
            }
            None if room.is_full() => self.begin_round(&replica, context),
            None => tell_arrivals(before, &replica, context),
        }
        if replica.room.ending.is_some() {
            self.search = None;
            context.question.take_if(|question| question.topic == Topic::Resign);
            if same_round.is_some_and(|old| old.room.ending.is_none()) {
                context.notice = None;
                narrate("The game is over.".into(), context);
            }
            self.store_game(&replica, context);
        }
        self.remember_seat(&replica, context);

        let is_empty = replica.seat.is_some_and(|seat| room.player(seat).is_none());
        if is_empty && room.ending.is_none() && std::mem::take(&mut self.sits) {
            self.act(OnlineAction::Sit, context)?;
        }
        Ok(())
    }

    fn begin_round(&mut self, replica: &Replica, context: &mut Context) {
        self.pointer = Pointer::facing(replica.game.start(), replica.seat.unwrap_or(Seat::FIRST));
        self.search = None;
        self.moved_at = None;
        self.lookback.ply = None;
        self.game_id = None;
        context.question.take_if(|question| question.topic == Topic::Resign);
        context.notice = None;
        context.recent.clear();
        context.announce(Event::Began);
    }

    fn tell_moves(&mut self, before: &Replica, now: &Replica, context: &mut Context) {
        let old = before.game.moves();
        let new = now.game.moves();
        if old == new {
            return;
        }
        self.search = None;
        self.pointer.release();
        self.lookback.ply = None;
        self.moved_at = if new.len() == old.len() + 1 { context.animation_start() } else { None };

        let kept = old.iter().zip(new).take_while(|(one, other)| one == other).count();
        let mut news = Vec::new();
        if kept < old.len() {
            news.push(format!("Took back {}.", counted((old.len() - kept) as u64, "move")));
        }
        for (position, &m) in now.game.positions().iter().zip(new).skip(kept) {
            let mover = now.label(position.status().to_move().unwrap_or(Seat::FIRST));
            news.push(format!("{mover} {}.", position.narrate(m, &self.notation)));
        }
        context.remember(&news);
        context.announce(Event::Changed(news.join(" ")));
    }

    /// Puts a player's finished game in the library, unless it is there already.
    fn store_game(&mut self, replica: &Replica, context: &mut Context) {
        let has_result = replica.record.status().outcome().is_some();
        if replica.seat.is_none() || !has_result || self.game_id.is_some() {
            return;
        }
        context.store.reopen();
        self.game_id = context.store.library.id_of(&replica.record).ok().flatten();
        if self.game_id.is_some() {
            return;
        }
        let mut record = replica.record.clone();
        let Summary { title, pairing, standing, .. } = Summary::of(&record, &context.now.wall);
        let news = [format!("Played {title} online, {pairing}: {standing}.")];
        let now = context.now.wall.timestamp();
        let stored = context.store.write(|library| {
            library.store(None, &mut record, &Progress::default(), GameStatus::Saved, &news, now)
        });
        self.game_id = stored.map(|revision| revision.id);
        if context.this_run.iter().all(|(listed, _)| *listed != record) {
            context.this_run.push((record, context.now.wall.clone()));
        }
    }

    fn remember_seat(&mut self, replica: &Replica, context: &mut Context) {
        let room = &replica.room;
        let Some(own) = replica.seat.filter(|&seat| room.player(seat).is_some()) else { return };
        let others = room.seats().filter(|&seat| seat != own);
        let seat = TakenSeat {
            link: self.client.link().clone(),
            number: room.first_round_index(own) as u8 + 1,
            secrets: if room.is_full() { Vec::new() } else { self.secrets.clone() },
            title: room.terms.title(),
            opponents: others.filter_map(|seat| room.player(seat)?.kind().name()).collect(),
            began: room.began,
            is_over: room.ending.is_some(),
        };
        if self.taken.as_ref() != Some(&seat) && seat.remember(context) {
            self.taken = Some(seat);
        }
    }
}

fn tell_arrivals(before: Option<&Replica>, now: &Replica, context: &mut Context) {
    let Some(before) = before else { return };
    for seat in now.room.seats() {
        if before.room.player(seat).is_none()
            && now.room.player(seat).is_some()
            && now.seat != Some(seat)
        {
            narrate(format!("{} has sat down.", now.label(seat)), context);
        }
    }
    if before.room.ending != now.room.ending {
        narrate("The game is over.".into(), context);
    }
}

fn tell_offer(before: &Replica, now: &Replica, context: &mut Context) {
    let kind_of = |replica: &Replica| replica.room.offer.as_ref().map(|offer| offer.kind);
    if kind_of(before) == kind_of(now) {
        return;
    }
    if let Some(words) = offer_in_words(now) {
        context.notice = None;
        narrate(words, context);
    } else if before.turn() == now.turn() && before.room.ending == now.room.ending {
        let what = match kind_of(before) {
            Some(OfferKind::Draw) => "draw",
            Some(OfferKind::Takeback) => "takeback",
            _ => "rematch",
        };
        tell(format!("There will be no {what}."), context);
    }
}

fn tell_presence(before: &Replica, now: &Replica, context: &mut Context) {
    for seat in now.room.seats().filter(|&seat| now.room.device_of(seat) == seat) {
        match [before, now].map(|replica| replica.presence.away.contains(&seat)) {
            [false, true] => narrate(format!("{} is away.", now.label(seat)), context),
            [true, false] => narrate(format!("{} is back.", now.label(seat)), context),
            _ => {}
        }
    }
}
