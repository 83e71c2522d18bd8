//! One game of a batch or of a search tree. It keeps no moves, so it is never drawn by repetition.

use serde::{Deserialize, Serialize};
use starboard_catalog::AnyPosition;
use starboard_game::{DrawRules, Game, History, Reason, Seat, Status};

use crate::encoding::Concrete;
use crate::{ActionSet, Encoded, Error, Version};

/// The length at which a game with no limit of its own is truncated. OpenSpiel ends Quoridor here too.
const USUAL_MAX_PLIES: usize = 324;

/// Whether a game goes on, in Gymnasium's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// It goes on.
    Playing,
    /// The rules have ended it.
    Terminated,
    /// The limit on its length has.
    Truncated,
}

/// A position, and how long its game may still last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State<G = AnyPosition> {
    pub(crate) position: G,
    plies_left: u32,
    /// The seat to move, or the one that would be if the game had gone on.
    pub(crate) seat: Seat,
    pub(crate) phase: Phase,
}

impl State {
    /// The end of `game`. It may last `max_plies` more, and never past the game's own limit.
    pub fn of(game: &History<AnyPosition>, max_plies: Option<usize>) -> State {
        let own_limit = game.draw_rules().max_plies.map(|_| game.plies_left());
        let plies_left = own_limit.into_iter().chain(max_plies).min().unwrap_or(USUAL_MAX_PLIES);
        let phase = match game.status() {
            Status::ToMove(_) => Phase::Playing,
            Status::Over(outcome) if outcome.reason() == Reason::PlyLimit => Phase::Truncated,
            Status::Over(_) => Phase::Terminated,
        };
        let position = *game.position();
        let seat = position.status().to_move().unwrap_or(Seat::FIRST);
        State { position, plies_left: plies_left as u32, seat, phase }
    }

    /// A game with no moves that starts here, and has the same plies left.
    pub fn history(&self) -> History<AnyPosition> {
        // A FEN cannot show a claimed draw, so it is the limit that keeps a stored copy over.
        let max_plies = Some(if self.is_playing() { self.plies_left as usize } else { 0 });
        History::new(self.position).with_draw_rules(DrawRules { repetition: false, max_plies })
    }

    /// Converts `states` to the game of `model`, whose arrays they must all fit.
    pub(crate) fn all_like<G: Concrete>(
        model: G,
        states: &[State],
    ) -> Result<Vec<State<G>>, Error> {
        let fits = |own: &G| own.shape() == model.shape() && own.actions() == model.actions();
        let convert = |(index, state): (usize, &State)| match G::unwrap(state.position) {
            Some(own) if fits(&own) => Ok(state.with_position(own)),
            _ => Err(Error(format!(
                "position {index} is of {}, and the others are of {}",
                state.position.title(),
                model.wrap().title()
            ))),
        };
        states.iter().enumerate().map(convert).collect()
    }
}

impl<G: Encoded> State<G> {
    /// The position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// Whether the game goes on.
    #[inline]
    pub fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    pub(crate) fn with_position<H>(&self, position: H) -> State<H> {
        State { position, plies_left: self.plies_left, seat: self.seat, phase: self.phase }
    }

    #[inline(always)]
    pub(crate) fn legal_actions(&self, version: Version) -> ActionSet {
        if self.is_playing() { self.position.legal_actions(version) } else { ActionSet::default() }
    }

    /// Plays one of the [`State::legal_actions`].
    #[inline(always)]
    pub(crate) fn play(&mut self, action: usize, version: Version) {
        let m = self.position.move_of(action, version).expect("a legal action has a move");
        self.position.play_legal(m);
        self.plies_left = self.plies_left.saturating_sub(1);
        match self.position.status() {
            Status::ToMove(seat) => {
                self.seat = seat;
                if self.plies_left == 0 {
                    self.phase = Phase::Truncated;
                }
            }
            Status::Over(_) => {
                self.seat = self.seat.next(self.position.seats());
                self.phase = Phase::Terminated;
            }
        }
    }

    /// What the game has brought each seat: 1 for a win, and otherwise nothing.
    #[inline]
    pub(crate) fn reward(&self) -> Value {
        match self.position.status().outcome().and_then(|outcome| outcome.winner()) {
            Some(seat) => Value { seat, value: 1.0 },
            None => Value { seat: self.seat, value: 0.0 },
        }
    }
}

/// What a position is worth to one seat. The game is zero-sum, and the others share the opposite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub(crate) seat: Seat,
    pub(crate) value: f32,
}

impl Value {
    #[inline]
    pub(crate) fn to(self, seat: Seat, seats: u8) -> f32 {
        let share = if seats == 2 { 1.0 } else { 1.0 / 3.0 };
        // A subtraction, since negating a draw would give -0.
        if seat == self.seat { self.value } else { (0.0 - self.value) * share }
    }
}

/// Refuses a list in which some game has ended.
pub(crate) fn check_playing<G: Encoded>(states: &[State<G>]) -> Result<(), Error> {
    match states.iter().position(|state| !state.is_playing()) {
        Some(_) if states.iter().all(|state| !state.is_playing()) => {
            Err(Error("the game is over at the start".into()))
        }
        Some(index) => Err(Error(format!("game {index} is over at the start"))),
        None => Ok(()),
    }
}
