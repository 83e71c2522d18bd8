//! What follows a game's end: the new rating, a rematch, or a game against another level.

use starboard_catalog::PlayerKind;
use starboard_game::{Game, Level, Seat};
use starboard_play::Phase;

use super::GameScreen;
use crate::Error;
use crate::context::Context;
use crate::lineup::Lineup;
use crate::view::{Opponent, RatingChange};

impl GameScreen {
    /// Each seat's points over the rematches so far and this game, at two for a win.
    pub(super) fn points(&self) -> [u32; 4] {
        let mut points = self.earlier_points.unwrap_or_default();
        if let Some(outcome) = self.session.status().outcome() {
            for seat in Seat::all(self.setup.game.start().seats()) {
                points[seat.index()] += u32::from(outcome.points(seat));
            }
        }
        points
    }

    /// The same game again. The players move round a seat, unless it began from a position that was
    /// set up, which is being practised from one side.
    pub(super) fn rematch(&self, context: &Context) -> Result<GameScreen, Error> {
        if self.session.phase() != Phase::Over {
            return Err(Error::NotOver);
        }
        let mut setup = self.setup.clone();
        let mut points = self.points();
        setup.preset.seed = context.preset.seed;
        let start = *setup.game.start();
        if !context.front_end.is_scripted && *setup.game.position() == start.initial() {
            setup.rotate(1);
            points[..start.seats().into()].rotate_right(1);
        }
        Ok(GameScreen { earlier_points: Some(points), ..GameScreen::started(setup, context)? })
    }

    /// A game like this one, with `level` in place of its levels.
    pub(super) fn against(&self, level: Level, context: &Context) -> Result<GameScreen, Error> {
        let mut setup = self.setup.clone();
        setup.preset.seed = context.preset.seed;
        for (seat, who) in setup.preset.seats.iter_mut().zip(self.session.players()) {
            *seat =
                Some(if who.level().is_some() { PlayerKind::Level(level) } else { who.clone() });
        }
        let is_random = Lineup::recall(context).is_some_and(|lineup| lineup.is_random);
        Lineup::of(&setup, is_random).remember(context);
        GameScreen::started(setup, context)
    }

    /// What the game, which has just been stored, has done to the person's rating.
    pub(super) fn rating_change(&self, context: &Context) -> Option<RatingChange> {
        let players = self.session.players();
        let level = PlayerKind::rated_level(players)?;
        let outcome = self.session.status().outcome()?;
        if self.session.record().is_assisted() || context.unstored.is_some() {
            return None;
        }
        let rating = context.store.library.rating(self.setup.game.start().kind(), None).ok()?;
        // Nobody is sent down the ladder for a win, or up it for a loss.
        let is_worth_suggesting = match outcome.winner() {
            Some(seat) if players[seat.index()].is_human() => rating.suggested_level > level,
            Some(_) => rating.suggested_level < level,
            None => rating.suggested_level != level,
        };
        Some(RatingChange {
            rating: rating.to_string(),
            change: rating.last_change(),
            next: is_worth_suggesting.then(|| Opponent::suggested(&rating)),
        })
    }
}
