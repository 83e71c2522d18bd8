//! Making a room, taking its seats, and beginning each round.

use starboard_game::Seat;
use starboard_play::Moment;
use starboard_protocol::{
    Player, PlayerRole, Refusal, Room, RoomId, Secret, Strength, Terms, millis,
};

use super::game::LiveGame;
use super::{HostedRoom, News, not_allowed};
use crate::names;
use crate::store::{RoomState, hash_of};

/// Someone who wants a seat. The name has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) name: Option<String>,
    pub(crate) is_bot: bool,
}

/// A room with a seat for each secret. Those `paired` in the lobby have their seats already.
pub(crate) fn new_state(
    id: RoomId,
    terms: Terms,
    secrets: &[Secret],
    paired: &[Entrant],
    now: Moment,
) -> RoomState {
    let mut room = Room {
        id,
        clocks: full_clocks(&terms, secrets.len()),
        terms,
        players: vec![None; secrets.len()],
        round: 1,
        began: millis(now),
        moves: Vec::new(),
        had_takeback: false,
        offer: None,
        ending: None,
    };
    for (seat, entrant) in room.seats().zip(paired) {
        room.players[seat.index()] = Some(player_for(&room, seat, entrant));
    }
    RoomState {
        room,
        secret_hashes: secrets.iter().map(hash_of).collect(),
        is_from_lobby: !paired.is_empty(),
        changed: millis(now),
    }
}

fn full_clocks(terms: &Terms, seats: usize) -> Vec<u64> {
    terms.clock.map(|clock| vec![clock.base; seats]).unwrap_or_default()
}

/// The player that `entrant` would be in `seat`, which keeps its points.
fn player_for(room: &Room, seat: Seat, entrant: &Entrant) -> Player {
    let others = room.seats().filter(|&other| other != seat);
    let taken: Vec<&str> = others.filter_map(|other| room.player(other)?.name.as_deref()).collect();
    Player {
        name: entrant.name.as_deref().map(|name| names::distinct(name, &taken)),
        role: if entrant.is_bot { PlayerRole::Bot } else { PlayerRole::Person },
        points: room.player(seat).map_or(0, |player| player.points),
    }
}

impl HostedRoom {
    /// Takes a seat. Once play has begun its name stays, so that the seat's link can be opened on
    /// any device, unless a bot takes over, which the others must be told.
    pub(super) fn sit(
        &mut self,
        seat: Seat,
        entrant: Entrant,
        now: Moment,
    ) -> Result<News, Refusal> {
        let room = self.room();
        let player = player_for(room, seat, &entrant);
        let is_before_play = room.round == 1 && room.moves.is_empty();
        let is_a_change = match room.player(seat) {
            _ if room.ending.is_some() => false,
            None => true,
            Some(seated) if entrant.is_bot && seated.role != PlayerRole::Bot => true,
            Some(seated) => is_before_play && entrant.name.is_some() && *seated != player,
        };
        if !is_a_change {
            return Ok(News::None);
        }
        self.state.room.players[seat.index()] = Some(player);
        self.begin_if_full(now)
    }

    /// Gives the empty seats to a level, which the device of `seat` will run.
    pub(super) fn fill(
        &mut self,
        seat: Seat,
        level: Strength,
        now: Moment,
    ) -> Result<News, Refusal> {
        let room = &mut self.state.room;
        if room.players.len() != 4 {
            return Err(not_allowed("only a game for four can be filled with levels"));
        }
        if room.is_full() || room.ending.is_some() {
            return Err(not_allowed("there is no seat to fill"));
        }
        let role = PlayerRole::Level { level, device: seat };
        for place in &mut room.players {
            place.get_or_insert(Player { name: None, role, points: 0 });
        }
        self.begin_if_full(now)
    }

    /// Begins the next round, with each player in the next seat.
    pub(super) fn rematch(&mut self, now: Moment) -> Result<News, Refusal> {
        let room = &mut self.state.room;
        let seats = room.players.len();
        room.round = room.round.checked_add(1).ok_or_else(|| not_allowed("make a new game"))?;
        room.players.rotate_right(1);
        for player in room.players.iter_mut().flatten() {
            if let PlayerRole::Level { device, .. } = &mut player.role {
                *device = device.next(seats as u8);
            }
        }
        room.moves = Vec::new();
        room.clocks = full_clocks(&room.terms, seats);
        room.had_takeback = false;
        room.ending = None;
        self.clear_offers();
        self.begin_if_full(now)
    }

    fn begin_if_full(&mut self, now: Moment) -> Result<News, Refusal> {
        if self.game.is_none() && self.room().is_full() {
            self.state.room.began = millis(now);
            self.game = Some(LiveGame::new(self.room(), now).map_err(not_allowed)?);
        }
        Ok(self.changed(now))
    }
}
